/* How the plugin hands the types of a translation unit to the ctdc command. The two are always of
 * one release, and nobody stores this.
 *
 * A blob in the host's byte order is followed by records. A record is a letter and then its
 * fields, each of which ends in a NUL. */
#ifndef CTD_DUMP_H
#define CTD_DUMP_H

enum ctd_dump_record {
    CTD_DUMP_TARGET = 'a', /* name */
    CTD_DUMP_NAME = 'n',   /* type, "struct a" or "a_t" */
    CTD_DUMP_TYPE = 't',   /* type, file, line, column, whether that is a system header */
    CTD_DUMP_MEMBER = 'r', /* member, and the same */
    /* kind, name, type, marks, value, symbol, convention, uses, and the same as a type has; an
     * empty text is none */
    CTD_DUMP_DECLARATION = 'd',
    CTD_DUMP_MACRO_VALUE = 'v', /* name, value */
    CTD_DUMP_END = 'e',
};

enum ctd_dump_mark {
    CTD_DUMP_IS_CONST = 1,
    CTD_DUMP_LACKS_PROTOTYPE = 2,
};

#endif
