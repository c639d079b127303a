/* ctdc: stop the build when a struct drifts from its contract.
 *
 * This header needs no library. Without the plugin its marks and checks vanish; define
 * CTDC_REQUIRE_PLUGIN to make that an error. Define CTDC_SYNTAX_ONLY for a tool that only reads the
 * code, such as clang-tidy. Names that end in an underscore are not for use.
 *
 * SPDX-License-Identifier: MIT */
#ifndef CTDC_H_
#define CTDC_H_

#ifdef __GNUC__
#pragma GCC system_header /* for variadic macros, long long and _Bool under -std=c89 -pedantic */
#endif

/* The plugin defines __CTDC__. Testing it also makes GCC reject a header that was precompiled
 * without the plugin, and so without its checks. */
#ifdef __CTDC__
#define CTDC_ATTRIBUTE_(attribute) __attribute__((attribute))
#elif defined CTDC_REQUIRE_PLUGIN
#error "CTDC_REQUIRE_PLUGIN is set, but the ctdc plugin is not loaded: add -fplugin=ctdc to CFLAGS"
#else
#define CTDC_ATTRIBUTE_(attribute)
#endif

/* The compiler's own types keep this header from including the C library's, which would fix the
 * feature macros too early. */
#ifdef __INT64_TYPE__
#define CTDC_INT32_ __INT32_TYPE__
#define CTDC_INT64_ __INT64_TYPE__
#define CTDC_UINT64_ __UINT64_TYPE__
#define CTDC_SIZE_ __SIZE_TYPE__
#else
#include <stddef.h>
#include <stdint.h>
#define CTDC_INT32_ int32_t
#define CTDC_INT64_ int64_t
#define CTDC_UINT64_ uint64_t
#define CTDC_SIZE_ size_t
#endif

#define CTDC_JOIN_(left, right) CTDC_JOIN_EXPANDED_(left, right)
#define CTDC_JOIN_EXPANDED_(left, right) left##right
#define CTDC_SPELLING_(tokens) #tokens

#ifdef __cplusplus
#define CTDC_BOOL_ bool
/* C++ does not let a class declare one typedef twice. */
#define CTDC_CHECK_NAME_ CTDC_JOIN_(ctdc_check_, __LINE__)
#else
#define CTDC_BOOL_ _Bool
#define CTDC_CHECK_NAME_ ctdc_check_
#endif

/* ---- Checks. A rule is a policy, then options: `backward, rename(amt=amount)`. ---- */

/* struct CTDC_CONTRACT(struct customer, backward) row { ... };
 *
 * It goes before the tag, after the closing brace, or on a typedef. GCC drops a misplaced attribute
 * in silence, but it always evaluates the sizeof, and so the plugin can tell. */
#ifdef __CTDC__
#define CTDC_CONTRACT(contract, ...)                                                               \
    __attribute__((__ctdc_contract__((contract *)0, #__VA_ARGS__,                                  \
                                     sizeof(char __attribute__((__ctdc_probe__))))))
#else
#define CTDC_CONTRACT(contract, ...)
#endif

/* CTDC_CONFORMS(producer, contract, rule); checks types that you cannot edit, at any scope. */
#define CTDC_CONFORMS(producer, contract, ...)                                                     \
    CTDC_CHECK_(__ctdc_conforms__((producer *)0, (contract *)0, #__VA_ARGS__))

/* The opposite: an error unless there is real drift. */
#define CTDC_EXPECT_DRIFT(producer, contract, ...)                                                 \
    CTDC_CHECK_(__ctdc_expect_drift__((producer *)0, (contract *)0, #__VA_ARGS__))

#ifdef __CTDC__
#define CTDC_CHECK_(check)                                                                         \
    __extension__ typedef char CTDC_CHECK_NAME_ __attribute__((__unused__, check))
#elif defined __cplusplus
#define CTDC_CHECK_(check) struct CTDC_CHECK_NAME_
#else
#define CTDC_CHECK_(check) struct ctdc_check_
#endif

/* ---- Marks. Each follows the name of a field: `int32_t age CTDC_DEFAULT(0);` ---- */

/* May be absent; for a pointer, NULL. On a typedef it makes elements optional too. */
#define CTDC_OPTIONAL CTDC_ATTRIBUTE_(__ctdc_optional__)

/* Optional; the sibling `flag` says whether it is set. If `flag` is an enum, this field is an arm
 * of a tagged union: it is set when `flag` holds the enumerator that ends in the field's name. */
#define CTDC_PRESENT_IF(flag) CTDC_ATTRIBUTE_(__ctdc_present_if__(#flag))

/* Has a default, which must fit the field. 0 is also a null pointer, or an empty list or map. An
 * array with no count has it in each element. */
#define CTDC_DEFAULT(constant)                                                                     \
    CTDC_ATTRIBUTE_(__ctdc_default__((constant), CTDC_SPELLING_(constant)))

/* This pointer or array is a list whose length is the sibling `count`. */
#define CTDC_COUNTED_BY(count) CTDC_ATTRIBUTE_(__ctdc_counted_by__(#count))

/* This list of two-field structs is a map: key, then value. */
#define CTDC_KEYED CTDC_ATTRIBUTE_(__ctdc_keyed__)

/* This integer is a bool. */
#define CTDC_BOOLEAN CTDC_ATTRIBUTE_(__ctdc_boolean__)

/* The field's name for matching, as a string. */
#define CTDC_NAME(name) CTDC_ATTRIBUTE_(__ctdc_name__(name))

/* A name that this field of a contract once had, and by which a producer may still feed it. A field
 * may have several. */
#define CTDC_FORMER_NAME(name) CTDC_ATTRIBUTE_(__ctdc_former_name__(name))

/* Two fields that both have an id pair by that, and not by name. */
#define CTDC_FIELD_ID(number) CTDC_ATTRIBUTE_(__ctdc_field_id__(number))

/* How a schema stores the value, in any words. Two fields that both say must agree. */
#define CTDC_ENCODING(words) CTDC_ATTRIBUTE_(__ctdc_encoding__(words))

/* Takes no part; nor does its namesake on the other side. */
#define CTDC_IGNORE CTDC_ATTRIBUTE_(__ctdc_ignore__)

/* Spare bits: no part in a structural policy, and free for use in a layout policy. */
#define CTDC_RESERVED CTDC_ATTRIBUTE_(__ctdc_reserved__)

/* ---- Value rules. They are marks too, and hold for every value that is read or written. ---- */

/* The number lies between these two, which are included. On a list, each element does. */
#define CTDC_RANGE(min, max) CTDC_ATTRIBUTE_(__ctdc_range__((min), (max)))

/* Likewise for the characters of a string, or the elements of a list or map. */
#define CTDC_LENGTH(min, max) CTDC_ATTRIBUTE_(__ctdc_length__((min), (max)))

/* The whole string matches this POSIX extended regular expression. On a list, each one does. */
#define CTDC_PATTERN(regex) CTDC_ATTRIBUTE_(__ctdc_pattern__(regex))

/* No two rows have the same value here. */
#define CTDC_UNIQUE CTDC_ATTRIBUTE_(__ctdc_unique__)

/* How JSON must hold the field: `required` or `optional` for its key, and `nullable` if its value
 * may be null. Values must have JSON's own type. `closed` says that the object has no other keys.
 */
#define CTDC_JSON(...) CTDC_ATTRIBUTE_(__ctdc_json__(#__VA_ARGS__))

/* A condition of a schema that no mark can state, in any words. `ctdc validate` lists it. */
#define CTDC_UNCHECKED(words) CTDC_ATTRIBUTE_(__ctdc_unchecked__(words))

/* The same for the struct as a whole, on any of its fields. */
#define CTDC_UNCHECKED_STRUCT(words) CTDC_ATTRIBUTE_(__ctdc_unchecked_struct__(words))

/* ---- Containers. Each use is a new type: name it with a typedef to pass it around. ---- */

/* The plugin knows these and the logical types by the names of their typedefs, which costs a
 * compile less than attributes would. */
typedef CTDC_BOOL_ ctdc_present_;
typedef CTDC_SIZE_ ctdc_list_count_;
typedef CTDC_SIZE_ ctdc_map_count_;

#define CTDC_MAYBE(T)                                                                              \
    struct {                                                                                       \
        ctdc_present_ present;                                                                     \
        T value;                                                                                   \
    }

#define CTDC_LIST(T)                                                                               \
    struct {                                                                                       \
        T *items;                                                                                  \
        ctdc_list_count_ count;                                                                    \
    }

#define CTDC_MAP(K, V)                                                                             \
    struct {                                                                                       \
        struct {                                                                                   \
            K key;                                                                                 \
            V value;                                                                               \
        } * entries;                                                                               \
        ctdc_map_count_ count;                                                                     \
    }

/* A byte of binary data. It matches uint8_t, but `widen` makes no larger number of it. */
typedef unsigned char ctdc_byte;

/* ---- Logical types. Each matches only itself. ---- */

/* Days since 1970-01-01. */
typedef CTDC_INT32_ ctdc_date;

/* Since midnight. */
typedef CTDC_INT32_ ctdc_time_millis;
typedef CTDC_INT64_ ctdc_time_micros;

/* Since 1970-01-01T00:00 UTC; in microseconds, unless the name says otherwise. */
typedef CTDC_INT64_ ctdc_timestamp;
typedef CTDC_INT64_ ctdc_timestamp_millis;
typedef CTDC_INT64_ ctdc_timestamp_nanos;

/* The same, on a wall clock of no stated zone. */
typedef CTDC_INT64_ ctdc_local_timestamp;
typedef CTDC_INT64_ ctdc_local_timestamp_millis;
typedef CTDC_INT64_ ctdc_local_timestamp_nanos;

/* The value times ten to the `scale`, as a 128-bit two's complement integer. Like a container,
 * each use is a new type. 1 <= precision <= 38, and 0 <= scale <= precision. */
#define CTDC_DECIMAL(precision, scale)                                                             \
    struct {                                                                                       \
        CTDC_UINT64_ low CTDC_ATTRIBUTE_(__ctdc_decimal__((precision), (scale)));                  \
        CTDC_INT64_ high;                                                                          \
    }

/* ---- Boundaries. ---- */

/* CTDC_CONVERT(&destination, &source, rule) copies field by field under a structural rule. It
 * evaluates each pointer once and allocates nothing; the objects must not overlap. Its value is
 * false if the source held something that its own type rules out, that does not fit under `narrow`,
 * or that breaks a range or a length of the destination. It needs the plugin. */
#ifdef __CTDC__
#define CTDC_CONVERT(destination, source, ...) ctdc_convert_(#__VA_ARGS__, (destination), (source))
#elif defined CTDC_SYNTAX_ONLY
/* Nothing defines this function, so a program that is built this way does not link. */
CTDC_BOOL_ CTDC_CONVERT_needs_gcc_with_fplugin_ctdc(volatile void *, const volatile void *);
#define CTDC_CONVERT(destination, source, ...)                                                     \
    CTDC_CONVERT_needs_gcc_with_fplugin_ctdc((destination), (source))
#else
#define CTDC_CONVERT(destination, source, ...) CTDC_CONVERT_needs_gcc_with_fplugin_ctdc
#endif

/* void send_msg(int fd, const void *msg) CTDC_ACCEPTS(2, struct header, layout_prefix);
 *
 * Checks what that argument points to, at every call. Arguments count from 1. */
#define CTDC_ACCEPTS(argument, contract, ...)                                                      \
    CTDC_ATTRIBUTE_(__ctdc_accepts__((argument), (contract *)0, #__VA_ARGS__))

/* Lets a pointer pass CTDC_ACCEPTS unchecked. */
#ifndef __CTDC__
#define CTDC_TRUST(pointer) (pointer)
#elif defined __cplusplus
#define CTDC_TRUST(pointer) ((__typeof__(+(pointer)))ctdc_trust_(pointer))
#else
#define CTDC_TRUST(pointer) ((__typeof__((void)0, (pointer)))ctdc_trust_(pointer))
#endif

/* ---- Stored structs. ---- */

/* CTDC_VERSIONED(struct settings, SETTINGS_VERSION); ties a type to a constant. Under a lock, its
 * layout may then change only if that number rises. */
#define CTDC_VERSIONED(type, number) CTDC_CHECK_(__ctdc_versioned__((type *)0, (number), #number))

/* CTDC_UPGRADE(&record, bytes, size, version, rule) converts the stored bytes of any version in the
 * lock, as CTDC_CONVERT would. They may be unaligned, but must not overlap the record. Its value is
 * false, and the record untouched, for an unknown version, too few bytes or a bad value. It needs
 * the plugin.
 *
 * CTDC_UPGRADE_WITH(type, number, function); makes each later CTDC_UPGRADE leave that version to
 * `bool function(type *record, const struct old *stored)`. */
#ifdef __CTDC__
#define CTDC_UPGRADE(record, bytes, size, version, ...)                                            \
    ctdc_upgrade_(#__VA_ARGS__, (record), (bytes), (size), (version))
#define CTDC_UPGRADE_WITH(type, number, function)                                                  \
    CTDC_CHECK_(__ctdc_upgrade_with__((type *)0, (number), &function))
#else
#ifdef CTDC_SYNTAX_ONLY
CTDC_BOOL_ CTDC_UPGRADE_needs_gcc_with_fplugin_ctdc(volatile void *, const volatile void *, ...);
#define CTDC_UPGRADE(record, bytes, size, version, ...)                                            \
    CTDC_UPGRADE_needs_gcc_with_fplugin_ctdc((record), (bytes), (size), (version))
#else
#define CTDC_UPGRADE(record, bytes, size, version, ...) CTDC_UPGRADE_needs_gcc_with_fplugin_ctdc
#endif
#define CTDC_UPGRADE_WITH(type, number, function) CTDC_CHECK_(unused)
#endif

/* The plugin replaces each call of these. Two are variadic so that C keeps the types. */
#ifdef __CTDC__
CTDC_BOOL_ ctdc_upgrade_(const char *, ...) __attribute__((__ctdc_marker__));
CTDC_BOOL_ ctdc_convert_(const char *, ...) __attribute__((__nothrow__, __ctdc_marker__));
void *ctdc_trust_(const volatile void *) __attribute__((__nothrow__, __ctdc_marker__));
#endif

/* ---- Shapes, for the run-time library. ---- */

/* The description of a type. Pass its address to the library; its member is private. */
typedef struct ctdc_shape {
    const void *blob_;
} ctdc_shape;

/* CTDC_DESCRIBE(name, Type); defines `static const ctdc_shape name`. It needs the plugin. */
#ifdef __CTDC__
#define CTDC_DESCRIBE(name, type)                                                                  \
    static const ctdc_shape name __attribute__((__ctdc_describe__((type *)0))) = {0}
#elif defined CTDC_SYNTAX_ONLY
extern const char CTDC_DESCRIBE_needs_gcc_with_fplugin_ctdc[];
#define CTDC_DESCRIBE(name, type)                                                                  \
    static const ctdc_shape name = {CTDC_DESCRIBE_needs_gcc_with_fplugin_ctdc}
#else
#define CTDC_DESCRIBE(name, type)                                                                  \
    static const ctdc_shape name = {CTDC_DESCRIBE_needs_gcc_with_fplugin_ctdc}
#endif

#endif
