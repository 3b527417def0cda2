// Passes whole, undamaged frames between the coach on USB and the radio in hardware.cpp.
// It never stores or repeats a command, so robots stop by themselves when the coach is gone.

#include "coach_packet.h"
#include "hardware.h"
#include "settings.h"

#ifdef __AVR__
#include <avr/sleep.h>
#endif

static coach_reader from_coach, from_robots;

void setup() {
    Serial.begin(BAUD);
    setup_radio();
}

void loop() {
    int down = Serial.read(), up = radio_read();
    if (down >= 0 && coach_read_frame(&from_coach, down) == COACH_COMMAND_SIZE) {
        radio_write(from_coach.frame, COACH_COMMAND_SIZE);
    }
    if (up >= 0 && coach_read_frame(&from_robots, up) == COACH_REPLY_SIZE &&
        Serial.availableForWrite() >= COACH_REPLY_SIZE) {
        Serial.write(from_robots.frame, COACH_REPLY_SIZE);
    }
#ifdef __AVR__
    if (down < 0 && up < 0) {
        set_sleep_mode(SLEEP_MODE_IDLE);
        sleep_mode();  // until the next byte or millisecond
    }
#endif
}
