// YOUR RADIO GOES HERE. As written, it fits a serial radio on Serial1 of a Mega or Leonardo.
// With a packet radio, send each frame as one packet, with its retries switched off.

#include "hardware.h"

#include <Arduino.h>

#include "settings.h"

void setup_radio() {
    Serial1.begin(BAUD);
}

int radio_read() {
    return Serial1.read();
}

void radio_write(const uint8_t *frame, uint8_t size) {
    if (Serial1.availableForWrite() >= size) {
        Serial1.write(frame, size);
    }
}
