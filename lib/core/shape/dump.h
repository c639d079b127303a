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
    /* kind, name, type, spelling, traits, whether it is const, value, symbol, convention, alias,
     * attributes, and the same as a type has; an empty text is none */
    CTD_DUMP_DECLARATION = 'd',
    /* The code of a function, or of a variable or field. Each has its declaration's name, its
     * parameters and its local names as "a b ", and the same as a type has. */
    CTD_DUMP_BODY = 'b',
    CTD_DUMP_STATEMENT = 's',
    CTD_DUMP_MACRO_VALUE = 'v', /* name, value */
    CTD_DUMP_VERSION = 'w',     /* a type's name, its number, how that is spelt, and a place */
    CTD_DUMP_END = 'e',
};

#endif
