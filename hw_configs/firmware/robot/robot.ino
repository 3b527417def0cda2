// A robot that obeys the coach. Choose which robot in settings.h, and fill in hardware.cpp.

#include "coach_robot.h"
#include "hardware.h"
#include "settings.h"

#ifdef __AVR__
#include <avr/sleep.h>
#include <avr/wdt.h>
#endif

static coach_robot robot;
static coach_sensors sensors = {COACH_NO_BALL_SENSOR, 0, COACH_CHARGE_UNKNOWN};
static uint32_t last_update;

static void receive() {
    // A limited number, so that an endless stream of bytes cannot hold off the time-out.
    for (uint8_t count = 0; count < 64; count++) {
        int byte = radio_read();
        if (byte < 0) {
            return;
        }
        if (coach_robot_receive(&robot, byte, millis()) && SEND_REPLIES) {
            uint8_t frame[COACH_REPLY_SIZE];
            coach_robot_reply(&robot, &sensors, frame);
            radio_write(frame, sizeof frame);
        }
    }
}

static void update() {
    sensors.ball = read_ball_sensor();
    sensors.battery = read_battery();
    sensors.charge = read_kicker_charge();
    coach_outputs outputs = coach_robot_update(&robot, &sensors, millis());
    for (uint8_t wheel = 0; wheel < ROBOT.wheels.count; wheel++) {
        set_wheel(wheel, outputs.wheels[wheel]);
    }
    set_dribbler(outputs.dribble);
    if (outputs.kick > 0) {
        fire_kicker(outputs.kick, outputs.chip);
    }
}

void setup() {
#ifdef __AVR__
    wdt_enable(WDTO_120MS);  // if the code hangs, the board resets, which stops the motors
    set_sleep_mode(SLEEP_MODE_IDLE);
#endif
    setup_hardware();
    coach_robot_init(&robot, &ROBOT);
}

void loop() {
    receive();
    if (millis() - last_update >= UPDATE_PERIOD) {
        last_update = millis();
        update();
    }
#ifdef __AVR__
    wdt_reset();
    sleep_mode();  // until the next byte or millisecond
#endif
}
