/* An AVR board in simavr, for emulator.py to load. It runs only when told to, on its own clock. */
#include <simavr/avr_adc.h>
#include <simavr/avr_extint.h>
#include <simavr/avr_ioport.h>
#include <simavr/avr_uart.h>
#include <simavr/sim_avr.h>
#include <stdlib.h>
#include <string.h>

#define QUEUE 65536

typedef struct {
    avr_irq_t *input;
    uint8_t in[QUEUE], out[QUEUE];
    uint16_t in_head, in_tail, out_count;
    int full;
} uart;

typedef struct {
    avr_t *avr;
    avr_cycle_count_t rose, width;
} pulse;

typedef struct {
    avr_t *avr;
    uart uarts[2];
    pulse pulses[8]; /* on port B */
} board;

static void feed(uart *u) {
    while (!u->full && u->in_head != u->in_tail) avr_raise_irq(u->input, u->in[u->in_head++]);
}

static void on_room(avr_irq_t *irq, uint32_t value, void *u) {
    ((uart *)u)->full = 0;
    feed(u);
}

static void on_full(avr_irq_t *irq, uint32_t value, void *u) { ((uart *)u)->full = value; }

static void on_output(avr_irq_t *irq, uint32_t value, void *param) {
    uart *u = param;
    u->out[u->out_count++] = value;
}

static void on_pin(avr_irq_t *irq, uint32_t value, void *param) {
    pulse *p = param;
    if (value & 1) {
        p->rose = p->avr->cycle;
    } else if (p->rose) {
        p->width = p->avr->cycle - p->rose;
        p->rose = 0;
    }
}

static void no_sleep(avr_t *avr, avr_cycle_count_t cycles) {}

static void no_log(avr_t *avr, const int level, const char *format, va_list arguments) {}

board *board_new(const char *mcu, uint8_t *flash, uint32_t size, uint32_t start) {
    board *b = calloc(1, sizeof *b);
    avr_global_logger_set(no_log);
    avr_t *avr = b->avr = avr_make_mcu_by_name(mcu);
    avr_init(avr);
    avr->frequency = 16000000;
    avr->vcc = avr->avcc = avr->aref = 5000;
    avr->sleep = no_sleep;
    avr_loadcode(avr, flash, size, 0);
    avr->codeend = avr->flashend;
    avr->pc = avr->reset_pc = start;
    for (int n = 0; n < 2; n++) {
        uart *u = &b->uarts[n];
        uint32_t flags = 0, irqs = AVR_IOCTL_UART_GETIRQ('0' + n);
        if (!(u->input = avr_io_getirq(avr, irqs, UART_IRQ_INPUT))) continue;
        avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0' + n), &flags);
        avr_irq_register_notify(avr_io_getirq(avr, irqs, UART_IRQ_OUTPUT), on_output, u);
        avr_irq_register_notify(avr_io_getirq(avr, irqs, UART_IRQ_OUT_XON), on_room, u);
        avr_irq_register_notify(avr_io_getirq(avr, irqs, UART_IRQ_OUT_XOFF), on_full, u);
    }
    for (int n = 0; n < 8; n++) {
        avr_extint_set_strict_lvl_trig(avr, n, 0); /* or low pins are polled in every cycle */
        b->pulses[n].avr = avr;
        avr_irq_t *pin = avr_io_getirq(avr, AVR_IOCTL_IOPORT_GETIRQ('B'), n);
        avr_irq_register_notify(pin, on_pin, &b->pulses[n]);
    }
    return b;
}

/* Returns 0 if the program crashed. */
int board_run(board *b, double until) {
    while (b->avr->cycle < until * b->avr->frequency) {
        int state = avr_run(b->avr);
        if (state == cpu_Done || state == cpu_Crashed) return 0;
    }
    return 1;
}

void board_write(board *b, int n, const uint8_t *bytes, int count) {
    uart *u = &b->uarts[n];
    while (count--) u->in[u->in_tail++] = *bytes++;
    feed(u);
}

int board_read(board *b, int n, uint8_t *bytes) {
    int count = b->uarts[n].out_count;
    memcpy(bytes, b->uarts[n].out, count);
    b->uarts[n].out_count = 0;
    return count;
}

int board_peek(board *b, int address) { return b->avr->data[address]; }

uint32_t board_pc(board *b) { return b->avr->pc; }

/* The microseconds of the last pulse on a pin of port B, once. */
int board_take_pulse(board *b, int pin) {
    int width = b->pulses[pin].width / 16;
    b->pulses[pin].width = 0;
    return width;
}

void board_set_pin(board *b, int port, int pin, int high) {
    avr_raise_irq(avr_io_getirq(b->avr, AVR_IOCTL_IOPORT_GETIRQ(port), pin), high);
}

void board_set_millivolts(board *b, int channel, int millivolts) {
    avr_raise_irq(avr_io_getirq(b->avr, AVR_IOCTL_ADC_GETIRQ, ADC_IRQ_ADC0 + channel), millivolts);
}
