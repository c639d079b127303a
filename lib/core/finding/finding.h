/* Findings: what a check reports, and the words in which it does. */
#ifndef CTD_FINDING_H
#define CTD_FINDING_H

#include "core/shape/shape.h"

enum ctd_side {
    CTD_PRODUCER,
    CTD_CONTRACT,
};

enum ctd_finding_kind {
    CTD_FINDING_MISSING,
    CTD_FINDING_EXTRA,
    CTD_FINDING_TYPE,
    CTD_FINDING_OPTIONAL,
    CTD_FINDING_ORDER,
    CTD_FINDING_DUPLICATE,
    CTD_FINDING_CAPACITY,
    CTD_FINDING_ENUM,
    CTD_FINDING_RENAME, /* only ever a warning */
    CTD_FINDING_OFFSET,
    CTD_FINDING_SIZE,
    CTD_FINDING_ALIGN,
    CTD_FINDING_PADDING,
    CTD_FINDING_RANGE,
    CTD_FINDING_LENGTH,
    CTD_FINDING_PATTERN,
    CTD_FINDING_UNIQUE,
    CTD_FINDING_CONSTANT,
    CTD_FINDING_SYMBOL,
    CTD_FINDING_PASSING,
    CTD_FINDING_SLOT,
    CTD_FINDING_ACCESS,
    CTD_FINDING_BODY,
    CTD_FINDING_MEANING,
    CTD_FINDING_VERSION,
    CTD_FINDING_UNSUPPORTED, /* these two are faults: the check could not be made */
    CTD_FINDING_USAGE,
    CTD_FINDING_KIND_COUNT
};

/* What a change to an interface does to the programs that use it. */
enum ctd_impact {
    CTD_HARMLESS, /* at most worth a warning */
    CTD_SOURCE,   /* a built program still runs, but its source may not compile */
    CTD_BINARY,   /* a built program misbehaves or does not load */
};

/* Where to point, on one side: at the member, or at the type if there is no such member. */
struct ctd_place {
    uint32_t type;
    uint32_t member;
};

struct ctd_finding {
    enum ctd_finding_kind kind;
    const char *path;    /* empty for the type as a whole */
    const char *message; /* quotes the path; has no type names before it and no tag after it */
    struct ctd_place places[2];
    /* A producer's field that looks like a new name for this one. */
    const char *hint; /* or NULL */
    uint32_t hint_member;
    const char *hint_name; /* what to call it, or NULL if an edit of its name would not do */
};

#define CTD_MAX_FINDINGS 20

struct ctd_report {
    struct ctd_finding *findings;
    uint32_t count;
    uint32_t capacity;
    uint32_t more_room; /* for findings past CTD_MAX_FINDINGS */
    uint64_t unlisted;  /* findings that there was no room for; saturates */
    bool has_drift;
    bool has_fault; /* then the lack of drift proves nothing */
};

static inline bool ctd_report_is_full(const struct ctd_report *report)
{
    return report->count >= CTD_MAX_FINDINGS + report->more_room;
}

/* "missing", "extra" and so on: the KIND of `[ctdc-KIND]`. */
const char *ctd_finding_tag(enum ctd_finding_kind kind);

static inline bool ctd_is_fault(enum ctd_finding_kind kind)
{
    return kind >= CTD_FINDING_UNSUPPORTED;
}

/* Whether a finding fails its check. `warns` is the option `warn`. */
static inline bool ctd_is_error(enum ctd_finding_kind kind, bool warns)
{
    return ctd_is_fault(kind) || (kind != CTD_FINDING_RENAME && !warns);
}

static inline bool ctd_report_passes(const struct ctd_report *report)
{
    return !report->has_drift && !report->has_fault;
}

/* Counts a finding. Returns a blank one to fill in, or NULL if the list is full. */
struct ctd_finding *ctd_report_add(struct ctd_arena *arena, struct ctd_report *report,
                                   enum ctd_finding_kind kind);

/* What was checked, for the start of each message. */
struct ctd_subject {
    const char *producer;
    const char *contract; /* NULL when it is the producer's own lock */
    const char *policy;
    bool is_conversion;
};

/* The whole line: "'struct row' breaks contract 'struct customer' (exact): ... [ctdc-type]". */
const char *ctd_finding_text(struct ctd_arena *arena, const struct ctd_subject *subject,
                             const struct ctd_finding *finding);

/* The line that counts the unlisted findings. */
const char *ctd_unlisted_text(struct ctd_arena *arena, const struct ctd_report *report);

#endif
