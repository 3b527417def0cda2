#include "coach_wheels.h"

void coach_wheel_speeds(const coach_wheels *wheels, const coach_command *command,
                        float speeds[COACH_MAX_WHEELS]) {
    const float to_radians = 0.001f / wheels->radius; /* from mm along the rim */
    const float around = command->turn * wheels->distance;
    float fastest = wheels->top_speed;
    for (uint8_t i = 0; i < wheels->count; i++) {
        float rim = command->left * wheels->cosine[i] - command->forward * wheels->sine[i] + around;
        speeds[i] = rim * to_radians;
        float size = speeds[i] < 0 ? -speeds[i] : speeds[i];
        if (size > fastest) {
            fastest = size;
        }
    }
    if (fastest > wheels->top_speed) {
        for (uint8_t i = 0; i < wheels->count; i++) {
            speeds[i] *= wheels->top_speed / fastest;
        }
    }
}
