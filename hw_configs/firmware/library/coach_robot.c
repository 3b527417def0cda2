#include "coach_robot.h"

#include <string.h>

#define LATEST_COPY 32 /* frames; a sequence number that comes back after more has wrapped */

void coach_robot_init(coach_robot *robot, const coach_config *config) {
    memset(robot, 0, sizeof *robot);
    robot->config = config;
}

bool coach_robot_receive(coach_robot *robot, uint8_t byte, uint32_t now) {
    coach_command command;
    if (!coach_read_command(&robot->reader, byte, &command) || command.id != robot->config->id) {
        return false;
    }
    /* Speeds are obeyed whatever the sequence number: no stop is ever taken for a copy. */
    robot->command = command;
    robot->heard_at = now;
    robot->running = true;
    coach_wheel_speeds(&robot->config->wheels, &command, robot->wheels);

    uint8_t ahead = (uint8_t)(command.sequence - robot->fired_sequence);
    if (ahead > LATEST_COPY && ahead < 256 - LATEST_COPY) {
        robot->sequence_spent = false;
    }
    return true;
}

static bool may_fire(const coach_robot *robot, const coach_sensors *sensors) {
    bool copy = robot->sequence_spent && robot->command.sequence == robot->fired_sequence;
    bool charged = sensors->charge == COACH_CHARGE_UNKNOWN || sensors->charge >= COACH_CHARGED;
    return !copy && charged && !robot->recharging && sensors->ball != COACH_BALL_ABSENT;
}

coach_outputs coach_robot_update(coach_robot *robot, const coach_sensors *sensors, uint32_t now) {
    coach_outputs outputs = {{0}, false, 0, 0};
    if (now - robot->fired_at >= robot->config->recharge) {
        robot->recharging = false;
    }
    if (now - robot->heard_at >= COACH_TIMEOUT) {
        robot->running = false;
    }
    if (!robot->running) {
        return outputs;
    }
    memcpy(outputs.wheels, robot->wheels, sizeof outputs.wheels);
    outputs.dribble = robot->command.dribble;
    if (robot->command.kick > 0 && may_fire(robot, sensors)) {
        outputs.kick = robot->command.kick * 0.001f;
        outputs.chip = robot->command.chip * 0.001f;
        robot->fired_at = now;
        robot->fired_sequence = robot->command.sequence;
        robot->recharging = robot->sequence_spent = true;
    }
    return outputs;
}

void coach_robot_reply(const coach_robot *robot, const coach_sensors *sensors,
                       uint8_t frame[COACH_REPLY_SIZE]) {
    coach_reply reply = {
        .id = robot->config->id,
        .sequence = robot->command.sequence,
        .battery = sensors->battery,
        .charge = sensors->charge,
        .has_ball = sensors->ball == COACH_BALL_PRESENT,
    };
    coach_write_reply(&reply, frame);
}
