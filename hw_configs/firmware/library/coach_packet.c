#include "coach_packet.h"

#define COMMAND_KIND 0x10 /* the high half of a body's first byte; bit 0 is a flag */
#define REPLY_KIND 0x20
#define OVERHEAD 4 /* COBS's first byte, the CRC and the closing zero */
#define CHIP_STEP 40 /* mm/s */

/* CRC-16/CCITT-FALSE */
static uint16_t crc(const uint8_t *bytes, uint8_t count) {
    uint16_t value = 0xFFFF;
    while (count--) {
        value ^= (uint16_t)((uint16_t)*bytes++ << 8);
        for (uint8_t bit = 0; bit < 8; bit++) {
            value = (uint16_t)(value & 0x8000 ? value << 1 ^ 0x1021 : value << 1);
        }
    }
    return value;
}

static uint16_t get_unsigned(const uint8_t *at) {
    return (uint16_t)(at[0] | (uint16_t)at[1] << 8);
}

static int16_t get_signed(const uint8_t *at) {
    int32_t value = get_unsigned(at);
    return (int16_t)(value < 0x8000 ? value : value - 0x10000);
}

static void put_unsigned(uint8_t *at, uint16_t value) {
    at[0] = (uint8_t)value;
    at[1] = (uint8_t)(value >> 8);
}

/* In COBS, the first byte and each zero of the data hold the distance to the next zero. */
static bool undo_cobs(const uint8_t *frame, uint8_t length, uint8_t *data) {
    uint16_t next_zero = frame[0];
    for (uint8_t at = 1; at < length; at++) {
        data[at - 1] = frame[at];
        if (at == next_zero) {
            data[at - 1] = 0;
            next_zero = (uint16_t)(next_zero + frame[at]);
        }
    }
    return next_zero == length;
}

uint8_t coach_read_frame(coach_reader *reader, uint8_t byte) {
    uint8_t length = reader->length;
    if (length < COACH_COMMAND_SIZE) { /* a longer frame stays at this length, and is dropped */
        reader->frame[reader->length++] = byte;
    }
    if (byte != 0) {
        return 0;
    }
    reader->length = 0;
    if (length < OVERHEAD || length == COACH_COMMAND_SIZE) {
        return 0;
    }
    uint8_t size = (uint8_t)(length + 1), body_size = (uint8_t)(size - OVERHEAD);
    bool good = undo_cobs(reader->frame, length, reader->body) &&
                crc(reader->body, body_size) == get_unsigned(reader->body + body_size);
    return good ? size : 0;
}

bool coach_read_command(coach_reader *reader, uint8_t byte, coach_command *command) {
    const uint8_t *body = reader->body;
    if (coach_read_frame(reader, byte) != COACH_COMMAND_SIZE || (body[0] & 0xF0) != COMMAND_KIND) {
        return false;
    }
    command->dribble = body[0] & 1;
    command->id = body[1];
    command->sequence = body[2];
    command->forward = get_signed(body + 3);
    command->left = get_signed(body + 5);
    command->turn = get_signed(body + 7);
    command->kick = get_unsigned(body + 9);
    command->chip = (uint16_t)(body[11] * CHIP_STEP);
    return true;
}

void coach_write_reply(const coach_reply *reply, uint8_t frame[COACH_REPLY_SIZE]) {
    const uint8_t body_size = COACH_REPLY_SIZE - OVERHEAD;
    uint8_t *body = frame + 1;
    body[0] = reply->has_ball ? REPLY_KIND | 1 : REPLY_KIND;
    body[1] = reply->id;
    body[2] = reply->sequence;
    put_unsigned(body + 3, reply->battery);
    body[5] = reply->charge;
    put_unsigned(body + body_size, crc(body, body_size));

    frame[COACH_REPLY_SIZE - 1] = 0;
    uint8_t last_zero = 0;
    for (uint8_t at = 1; at < COACH_REPLY_SIZE; at++) {
        if (frame[at] == 0) {
            frame[last_zero] = (uint8_t)(at - last_zero);
            last_zero = at;
        }
    }
}
