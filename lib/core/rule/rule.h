/* Rules: a policy, then options. Every part of ctdc parses them here. */
#ifndef CTD_RULE_H
#define CTD_RULE_H

#include "core/base/arena.h"

#include <stdbool.h>

/* What a rule asks for. A policy is a preset of these, and options add to it. */
enum ctd_rule_flag {
    CTD_STRUCTURAL = 1 << 0,
    CTD_IGNORES_CASE = 1 << 1,
    CTD_ORDERED = 1 << 2,
    CTD_BY_POSITION = 1 << 3,
    CTD_ALLOWS_EXTRA = 1 << 4,
    CTD_ALLOWS_UNFED = 1 << 5,   /* a contract field that is optional or has a default */
    CTD_ALLOWS_MISSING = 1 << 6, /* any contract field */
    CTD_ALLOWS_SMALLER = 1 << 7, /* smaller bounds, fewer enumerators and fewer arms */
    CTD_ACCEPTS_ALL = 1 << 8,
    CTD_SAME_LAYOUT = 1 << 9,
    CTD_MAY_GROW = 1 << 10,
    CTD_OVERLAY = 1 << 11,
    CTD_FITS = 1 << 12,
    CTD_STRICT_OPTIONAL = 1 << 13,
    CTD_WIDEN = 1 << 14,
    CTD_ANY_NAMES = 1 << 15,
    CTD_ANY_TYPES = 1 << 16,
    CTD_NO_PADDING = 1 << 17,
    CTD_WARN = 1 << 18,
    CTD_ENDIAN_TYPEDEFS = 1 << 19,
    CTD_KEEP = 1 << 24,
    CTD_NARROW = 1 << 25,
    CTD_CONVERTS = 1 << 26, /* no option sets it: the plan is for code that the compiler writes */
};

/* The options that can take paths. The others follow them in the table of rule.c. */
enum ctd_option {
    CTD_OPTION_RENAME,
    CTD_OPTION_IGNORE,
    CTD_OPTION_RESERVED,
    CTD_OPTION_OPTIONAL,
    CTD_OPTION_KEYED,
    CTD_OPTION_BOOLEAN,
    CTD_OPTION_COUNTED_BY,
    CTD_OPTION_PRESENT_IF,
    CTD_OPTION_ANY_TYPES,
};

#define CTD_MAX_RULE_PATHS 1024

/* One path of an option. A rename is two in a row: the producer's, then the contract's. */
struct ctd_rule_path {
    enum ctd_option option;
    const char *path;
    const char *sibling; /* of counted_by and present_if */
    bool is_rename_target;
    /* For a rename between different structs, the length of what the two paths share. */
    bool crosses_structs;
    uint32_t shared_length;
};

struct ctd_rule {
    const char *policy;
    uint32_t flags;
    uint32_t bare_options; /* a bit for each option that was given without paths */
    const struct ctd_rule_path *paths;
    uint32_t path_count;
};

/* Returns NULL, or what is wrong with the text. */
const char *ctd_rule_parse(struct ctd_arena *arena, const char *text, struct ctd_rule *rule);

/* The rule in one spelling. `kept`, unless NULL, says which of its paths to write. */
const char *ctd_rule_text(struct ctd_arena *arena, const struct ctd_rule *rule, const bool *kept);

const char *ctd_option_name(enum ctd_option option);

#endif
