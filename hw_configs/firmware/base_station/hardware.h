// What the sketch needs from your radio. None of these may wait.
#pragma once

#include <stdint.h>

void setup_radio();

// The next byte from the robots, or -1 if there is none.
int radio_read();

// Sends one whole frame to all robots. If the radio is busy, drop it: a newer one is coming.
void radio_write(const uint8_t *frame, uint8_t size);
