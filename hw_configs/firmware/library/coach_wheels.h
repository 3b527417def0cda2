/* From the robot's speeds to those of its three or four omniwheels. */
#ifndef COACH_WHEELS_H
#define COACH_WHEELS_H

#include <stdint.h>

#include "coach_packet.h"

#ifdef __cplusplus
extern "C" {
#endif

#define COACH_MAX_WHEELS 4

/* A wheel at angle a, anticlockwise from the kicker, has `sine` sin(a) and `cosine` cos(a). */
typedef struct {
    uint8_t count;
    float radius;    /* m */
    float distance;  /* m from the robot's centre */
    float top_speed; /* rad/s */
    float sine[COACH_MAX_WHEELS];
    float cosine[COACH_MAX_WHEELS];
} coach_wheels;

/* Each wheel's rad/s; positive drives the robot anticlockwise. If one would pass the top speed,
 * all slow down together, so that the robot keeps to its path. */
void coach_wheel_speeds(const coach_wheels *wheels, const coach_command *command,
                        float speeds[COACH_MAX_WHEELS]);

#ifdef __cplusplus
}
#endif

#endif
