/* The coach's `packet` frames: a body and its CRC, encoded with COBS, and a closing zero. */
#ifndef COACH_PACKET_H
#define COACH_PACKET_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define COACH_COMMAND_SIZE 16 /* bytes on the wire */
#define COACH_REPLY_SIZE 10
#define COACH_CHARGE_UNKNOWN 255

/* Speeds are in the robot's own frame. */
typedef struct {
    uint8_t id;
    uint8_t sequence; /* a copy has the same number */
    int16_t forward;  /* mm/s */
    int16_t left;     /* mm/s */
    int16_t turn;     /* mrad/s, anticlockwise as seen from above */
    uint16_t kick;    /* mm/s forward to give the ball; 0 does not fire */
    uint16_t chip;    /* mm/s upward to give it */
    bool dribble;
} coach_command;

typedef struct {
    uint8_t id;
    uint8_t sequence; /* of the last command received */
    uint16_t battery; /* mV; 0 is unknown */
    uint8_t charge;   /* of the kicker, in percent, or COACH_CHARGE_UNKNOWN */
    bool has_ball;
} coach_reply;

/* Collects frames from a stream of bytes. It must start as all zeros. */
typedef struct {
    uint8_t frame[COACH_COMMAND_SIZE]; /* as on the wire */
    uint8_t body[COACH_COMMAND_SIZE];  /* decoded */
    uint8_t length;
} coach_reader;

/* Takes the next byte. If it ends a frame with a good CRC, returns that frame's size on the
 * wire, and `reader->frame` holds it until the next call. Otherwise returns 0. */
uint8_t coach_read_frame(coach_reader *reader, uint8_t byte);

/* Takes the next byte. If it ends a good command, for any robot, fills `command` in. */
bool coach_read_command(coach_reader *reader, uint8_t byte, coach_command *command);

void coach_write_reply(const coach_reply *reply, uint8_t frame[COACH_REPLY_SIZE]);

#ifdef __cplusplus
}
#endif

#endif
