/* What CTDC_JSON says of a field. One that has the mark takes only values of JSON's own type. */
#ifndef CTD_JSON_WORDS_H
#define CTD_JSON_WORDS_H

/* In the metadata of an Arrow field, these bits in decimal. */
#define CTD_JSON_WORDS_KEY "ctdc.json"

enum ctd_json_word {
    CTD_KEY_REQUIRED = 1 << 0,
    CTD_KEY_OPTIONAL = 1 << 1,
    CTD_KEY_NULLABLE = 1 << 2,
    CTD_KEY_CLOSED = 1 << 3, /* about the object that holds the field */
};

#endif
