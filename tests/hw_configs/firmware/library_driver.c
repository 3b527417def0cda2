/* Drives the library from standard input, one request a line, for test_library.py. */
#include <stdio.h>

#include "coach_robot.h"
#include "settings.h"

static void print_hex(const char *label, const uint8_t *bytes, int count) {
    printf("%s ", label);
    for (int i = 0; i < count; i++) printf("%02x", bytes[i]);
    printf("\n");
}

int main(void) {
    coach_robot robot;
    coach_reader commands = {{0}, {0}, 0}, frames = {{0}, {0}, 0};
    coach_sensors sensors = {COACH_NO_BALL_SENSOR, 0, COACH_CHARGE_UNKNOWN};
    coach_command c;
    uint8_t reply[COACH_REPLY_SIZE], size;
    unsigned now = 0, a, b, ball;
    char request;
    coach_robot_init(&robot, &ROBOT);
    while (scanf(" %c", &request) == 1) {
        if (request == 'b' && scanf("%u", &a) == 1) { /* a byte */
            if (coach_read_command(&commands, (uint8_t)a, &c))
                printf("command %d %d %d %d %d %d %d\n", c.id, c.forward, c.left, c.turn, c.kick,
                       c.chip, c.dribble);
            if ((size = coach_read_frame(&frames, (uint8_t)a))) print_hex("frame", frames.frame, size);
            if (coach_robot_receive(&robot, (uint8_t)a, now)) {
                coach_robot_reply(&robot, &sensors, reply);
                print_hex("reply", reply, COACH_REPLY_SIZE);
            }
        } else if (request == 's' && scanf("%u %u %u", &ball, &a, &b) == 3) { /* the sensors */
            sensors = (coach_sensors){(coach_ball)ball, (uint16_t)a, (uint8_t)b};
        } else if (request == 't' && scanf("%u", &now) == 1) { /* the time */
        } else if (request == 'u') {
            coach_outputs o = coach_robot_update(&robot, &sensors, now);
            printf("outputs %f %f %f %f %d %f %f\n", o.wheels[0], o.wheels[1], o.wheels[2],
                   o.wheels[3], o.dribble, o.kick, o.chip);
        } else {
            return 1;
        }
    }
    return 0;
}
