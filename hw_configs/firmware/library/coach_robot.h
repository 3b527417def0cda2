/* What a robot should do now, from the bytes that it has received. It touches no hardware. */
#ifndef COACH_ROBOT_H
#define COACH_ROBOT_H

#include <stdbool.h>
#include <stdint.h>

#include "coach_packet.h"
#include "coach_wheels.h"

#ifdef __cplusplus
extern "C" {
#endif

#define COACH_TIMEOUT 250 /* ms without a frame, after which the robot stops */
#define COACH_CHARGED 80  /* percent that the kicker needs to fire */

typedef struct {
    uint8_t id;        /* on the radio */
    uint16_t recharge; /* least ms between kicks */
    coach_wheels wheels;
} coach_config;

typedef enum { COACH_NO_BALL_SENSOR, COACH_BALL_ABSENT, COACH_BALL_PRESENT } coach_ball;

typedef struct {
    coach_ball ball;  /* with a sensor, a kick waits for the ball */
    uint16_t battery; /* mV; 0 is unknown */
    uint8_t charge;   /* percent, or COACH_CHARGE_UNKNOWN */
} coach_sensors;

typedef struct {
    float wheels[COACH_MAX_WHEELS]; /* rad/s */
    bool dribble;
    float kick; /* m/s forward. Above 0 in just one call for each kick: fire then. */
    float chip; /* m/s upward */
} coach_outputs;

/* Only the functions below use these fields. */
typedef struct {
    const coach_config *config;
    coach_reader reader;
    coach_command command;
    float wheels[COACH_MAX_WHEELS];
    uint32_t heard_at, fired_at;
    uint8_t fired_sequence;
    bool running, recharging, sequence_spent;
} coach_robot;

/* The robot starts stopped. `config` must outlive it. */
void coach_robot_init(coach_robot *robot, const coach_config *config);

/* Takes the next byte from the radio. True if it ended a command for this robot.
 * `now` is in ms from any start, and may wrap. */
bool coach_robot_receive(coach_robot *robot, uint8_t byte, uint32_t now);

/* Call this every few ms, whether or not bytes come, and obey what it returns. */
coach_outputs coach_robot_update(coach_robot *robot, const coach_sensors *sensors, uint32_t now);

/* The answer to the last command. */
void coach_robot_reply(const coach_robot *robot, const coach_sensors *sensors,
                       uint8_t frame[COACH_REPLY_SIZE]);

#ifdef __cplusplus
}
#endif

#endif
