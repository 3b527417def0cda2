// YOUR ROBOT GOES HERE. As written, it fits an Uno, Nano or Mega with a serial radio on pins 0
// and 1, and motor drivers that each take a PWM and a direction signal.
// Pins float while the board resets: give every output a pull-down resistor.

#include "hardware.h"

#include <Arduino.h>

#include "settings.h"

const uint8_t SPEED_PINS[] = {3, 5, 6, 9};
const uint8_t DIRECTION_PINS[] = {2, 4, 7, 8};
const bool REVERSED[] = {false, false, false, false};  // for a wheel that turns the wrong way

const uint8_t DRIBBLER_PIN = 10, KICK_PIN = 11, CHIP_PIN = 12;
const float PULSE_PER_SPEED = 500;  // microseconds of current for each m/s of the ball
const float LONGEST_PULSE = 4000;

// Switch each sensor on once it is wired.
const bool HAS_BALL_SENSOR = false;  // high while the ball breaks the beam
const bool HAS_BATTERY_SENSOR = false;
const bool HAS_CHARGE_SENSOR = false;
const uint8_t BALL_PIN = A0, BATTERY_PIN = A1, CHARGE_PIN = A2;
const uint32_t BATTERY_FULL_SCALE = 20000;  // the mV that its divider turns into 5 V
const uint32_t FULL_CHARGE = 900;           // what analogRead gives for a full kicker

static void make_output(uint8_t pin) {
    digitalWrite(pin, LOW);
    pinMode(pin, OUTPUT);
}

void setup_hardware() {
    for (uint8_t wheel = 0; wheel < ROBOT.wheels.count; wheel++) {
        make_output(SPEED_PINS[wheel]);
        make_output(DIRECTION_PINS[wheel]);
    }
    make_output(DRIBBLER_PIN);
    make_output(KICK_PIN);
    make_output(CHIP_PIN);
    Serial.begin(BAUD);
}

// Full power is taken to give the top speed. With encoders, run your speed controller here.
void set_wheel(uint8_t wheel, float speed) {
    digitalWrite(DIRECTION_PINS[wheel], (speed < 0) != REVERSED[wheel]);
    analogWrite(SPEED_PINS[wheel], (int)(fabs(speed) * (255 / ROBOT.wheels.top_speed) + 0.5));
}

void set_dribbler(bool on) {
    digitalWrite(DRIBBLER_PIN, on);
}

void fire_kicker(float forward, float upward) {
    uint8_t pin = upward > 0 ? CHIP_PIN : KICK_PIN;
    float pulse = sqrt(forward * forward + upward * upward) * PULSE_PER_SPEED;
    unsigned int microseconds = min(pulse, LONGEST_PULSE);
    digitalWrite(pin, HIGH);
    delayMicroseconds(microseconds);
    digitalWrite(pin, LOW);
}

coach_ball read_ball_sensor() {
    if (!HAS_BALL_SENSOR) {
        return COACH_NO_BALL_SENSOR;
    }
    return digitalRead(BALL_PIN) ? COACH_BALL_PRESENT : COACH_BALL_ABSENT;
}

uint16_t read_battery() {
    return HAS_BATTERY_SENSOR ? analogRead(BATTERY_PIN) * BATTERY_FULL_SCALE / 1023 : 0;
}

uint8_t read_kicker_charge() {
    if (!HAS_CHARGE_SENSOR) {
        return COACH_CHARGE_UNKNOWN;
    }
    uint32_t percent = analogRead(CHARGE_PIN) * 100UL / FULL_CHARGE;
    return min(percent, 100UL);
}

int radio_read() {
    return Serial.read();
}

void radio_write(const uint8_t *frame, uint8_t size) {
    if (Serial.availableForWrite() >= size) {
        Serial.write(frame, size);
    }
}
