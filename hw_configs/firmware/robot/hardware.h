// What the sketch needs from your robot. None of these may take more than a few milliseconds.
#pragma once

#include <stdint.h>

#include "coach_robot.h"

const uint8_t UPDATE_PERIOD = 2;  // ms between calls to the setters and sensors

// Switch this off if replies disturb commands, as on radios that cannot send while receiving.
const bool SEND_REPLIES = true;

// Must leave every motor and the kicker off.
void setup_hardware();

// Wheels are numbered as in robots.wheels.angles. `speed` is in rad/s, and positive drives the
// robot anticlockwise as seen from above.
void set_wheel(uint8_t wheel, float speed);

void set_dribbler(bool on);

// Called once for each kick, with the speeds in m/s that the ball should get.
void fire_kicker(float forward, float upward);

coach_ball read_ball_sensor();
uint16_t read_battery();       // mV, or 0 if unknown
uint8_t read_kicker_charge();  // percent, or COACH_CHARGE_UNKNOWN

// The next byte from the radio, or -1 if there is none.
int radio_read();

// Sends one whole frame. If the radio is busy, drop it and do not wait.
void radio_write(const uint8_t *frame, uint8_t size);
