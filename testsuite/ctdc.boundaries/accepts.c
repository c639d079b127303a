/* CTDC_ACCEPTS checks what an argument points to, at the call and through any cast. */
#include <ctdc.h>
#include <stddef.h>

struct header {
    int kind; /* { dg-note {the contract's member is declared here} } */
    int length;
};
struct ping {
    int kind;
    int length;
    long sent;
};
struct stray {
    short kind; /* { dg-note {the producer's member is declared here} } */
    int length;
};

void send_msg(int fd, const void *msg) CTDC_ACCEPTS(2, struct header, layout_prefix);
void send_stray(int fd, const void *msg) CTDC_ACCEPTS(2, struct stray, layout_prefix);
void send_two(void *a, void *b) CTDC_ACCEPTS(1, struct ping, layout) CTDC_ACCEPTS(2, struct stray, layout);
void send_more(int count, ...) CTDC_ACCEPTS(2, struct header, layout_prefix);
typedef void (*handler)(void *) CTDC_ACCEPTS(1, struct header, layout_prefix);
struct bus {
    int (*post)(void *) CTDC_ACCEPTS(1, struct header, layout_prefix);
};

void good(struct ping *ping, struct stray *stray, void *raw, handler call, struct bus *bus, int i)
{
    struct ping many[4];
    char buffer[8] = "";
    send_msg(1, ping);
    send_msg(1, (void *)(char *)ping);
    send_msg(1, &many[i]);
    send_msg(1, (void *)(many + i));
    send_msg(1, many);
    send_msg(1, ping - 1);
    send_msg(1, ping + 1 - i);
    send_msg(1, &ping[i ? 1 : 2]);
    send_msg(1, NULL);
    send_msg(1, i ? ping : NULL);
    send_msg(1, CTDC_TRUST(raw));
    send_msg(1, CTDC_TRUST(buffer));
    send_msg(1, CTDC_TRUST(stray));
    send_stray(1, stray);
    send_two(ping, stray);
    send_more(0);
    call(ping);
    bus->post(ping);
}

static inline void never_called(struct stray *stray)
{
    send_msg(1, stray); /* { dg-error {'struct stray' breaks contract 'struct header' \(layout_prefix\): field 'kind' is int16, expected int32 \[ctdc-type\]} } */
}

void bad(struct ping *ping, struct stray *stray, void *raw, handler call, struct bus *bus, int i)
{
    char buffer[8] = "";
    send_msg(1, (struct header *)stray);            /* { dg-error {field 'kind' is int16} } */
    send_msg(1, i ? (void *)ping : (void *)stray);  /* { dg-error {field 'kind' is int16} } */
    send_stray(1, ping);                            /* { dg-error {field 'kind' is int32} } */
    send_two(ping, ping);                           /* { dg-error {'struct ping' breaks contract 'struct stray'} } */
    send_more(1, stray);                            /* { dg-error {field 'kind' is int16} } */
    call(stray);                                    /* { dg-error {field 'kind' is int16} } */
    const int result = bus->post(stray);            /* { dg-error {field 'kind' is int16} } */
    send_msg(result, raw);                          /* { dg-error {argument 2 points to 'void', which proves nothing.*CTDC_TRUST \[ctdc-type\]} } */
    send_msg(1, (struct header *)buffer);           /* { dg-error {argument 2 points to 'char'} } */
    send_msg(1, (struct ping *)((char *)ping + 4)); /* { dg-error {argument 2 points to 'void'} } */
}

void no_such(void *p) CTDC_ACCEPTS(2, struct header, layout);      /* { dg-error {position of a pointer parameter.*ctdc-usage} } */
void no_pointer(int n) CTDC_ACCEPTS(1, struct header, layout);     /* { dg-error {position of a pointer parameter} } */
void structural(void *p) CTDC_ACCEPTS(1, struct header, backward); /* { dg-error {needs 'layout' or 'layout_prefix'} } */
extern int variable CTDC_ACCEPTS(1, struct header, layout);        /* { dg-error {belongs on a function} } */
