/* In the order of the manual. */
#include "cli/report/kinds.h"

const struct kind_guide kind_guides[] = {
    {"missing", "A field of the contract is gone, or a declaration of an interface",
     "Code that uses the name no longer compiles. A built program cannot load without a function "
     "that it calls, and a reader finds no value for a field.",
     "--interface",
     "int pump_start(void);\n"
     "int pump_stop(void);",
     "int pump_start(void);",
     "Keep the old name beside the new one, and mark it deprecated. For a field, give the "
     "contract's a default, or use the option 'rename'."},
    {"extra", "There is a field that the contract lacks",
     "Those who know only the contract do not set it, and leave no room for it.", "--policy=exact",
     "struct job { int id; };", "struct job { int id; int owner; };",
     "Add it at the end, under the policy 'backward' or 'layout_prefix', or use the option "
     "'ignore'."},
    {"type", "A field, parameter or result has another type or byte order",
     "The same bytes now mean another value, or are read from another place.", "--interface",
     "int pump_rate(int limit);", "int pump_rate(long long limit);",
     "Add a function or a field under a new name, and keep the old one. In a rule, 'widen' and "
     "'any_types' allow it."},
    {"optional", "A value may be absent on one side only",
     "A reader that counts on the value gets none.", "--policy=exact,strict_optional",
     "struct job { int limit; };",
     "#include <ctdc.h>\n"
     "struct job { CTDC_MAYBE(int) limit; };",
     "Mark the other side optional too, or use the option 'optional(path)'."},
    {"order", "A field is in another position",
     "A reader that goes by position takes one field for another.", "--policy=exact_ordered",
     "struct job { int id; int owner; };", "struct job { int owner; int id; };",
     "Keep the order, or use the policy 'exact', which ignores it."},
    {"duplicate", "Two fields have names that collide, or the same id",
     "Nothing says which of the two a name stands for.", "--policy=exact_unordered_ci",
     "struct job { int id; };", "struct job { int id; int ID; };",
     "Give one of them a CTDC_NAME, or use the option 'case_sensitive'."},
    {"capacity", "Two arrays or strings have different lengths",
     "What fits one may not fit the other.", "--policy=exact", "struct job { int slots[4]; };",
     "struct job { int slots[8]; };",
     "Make the contract's the larger one, and use the policy 'backward'."},
    {"enum", "An enumerator is new, is gone or has a new value",
     "Built programs and stored data hold the number, and not the name.", "--interface",
     "enum mode { MODE_READ, MODE_WRITE };", "enum mode { MODE_READ, MODE_APPEND, MODE_WRITE };",
     "Add enumerators at the end, or give each its number. In a rule, use 'ignore(NAME)' or "
     "'rename(NAME=OTHER)'."},
    {"rename", "A warning: a field is missing, and an extra one looks like its new name",
     "The old field would get its default, and the data under the new name would be dropped.",
     "--policy=backward",
     "#include <ctdc.h>\n"
     "struct job { int id; int amount CTDC_DEFAULT(0); };",
     "struct job { int id; int amt; };",
     "Use the option 'rename' if it is the same field, and 'ignore' if it is not."},
    {"offset", "A field has moved", "Built programs read and write it at the old place.",
     "--interface", "struct job { int id; int flags; };",
     "struct job { int id; int owner; int flags; };",
     "Put new fields at the end, or in bytes that were reserved for them."},
    {"size", "A type has another size",
     "Callers allocate the old size, and step through arrays by it.", "--interface",
     "struct job { int id; };", "struct job { int id; int owner; };",
     "Use reserved bytes. If only the library allocates the type, or callers pass its size, say so "
     "with the idiom 'grows'."},
    {"align", "A type has another alignment",
     "Callers put it at addresses on which the library's instructions may fault.", "--interface",
     "struct block { char bytes[16]; };", "struct block { _Alignas(16) char bytes[16]; };",
     "Keep the alignment, and copy the value to an aligned place inside the library."},
    {"padding", "The compiler added padding, and the rule has `no_padding`",
     "Padding holds whatever was there before, so it leaks memory and spoils checksums.",
     "--policy=layout_prefix,no_padding", "struct frame { int id; };",
     "struct frame { int id; char kind; };", "Write the padding out as a field."},
    {"range", "A number is out of range, or the producer allows more than the contract",
     "A reader gets a value that it was promised it would never see.", "--interface",
     "#include <ctdc.h>\n"
     "struct job { int level CTDC_RANGE(0, 5); };",
     "#include <ctdc.h>\n"
     "struct job { int level CTDC_RANGE(0, 9); };",
     "Loosen the readers' rule first, and the writers' after it."},
    {"length", "The same, for the length of a string or a list",
     "A reader gets more, or less, than it has room for.", "--policy=backward",
     "#include <ctdc.h>\n"
     "struct job { char *name CTDC_LENGTH(1, 8); };",
     "#include <ctdc.h>\n"
     "struct job { char *name CTDC_LENGTH(1, 64); };",
     "Loosen the readers' rule first, and the writers' after it."},
    {"pattern", "The same, for the pattern of a string",
     "A reader gets text in a form that it cannot parse.", "--policy=backward",
     "#include <ctdc.h>\n"
     "struct job { char *code CTDC_PATTERN(\"^[A-Z]+$\"); };",
     "struct job { char *code; };", "Loosen the readers' rule first, and the writers' after it."},
    {"unique", "A value repeats, or the producer does not promise that none does",
     "A reader that uses the field as a key loses rows or mixes them up.", "--policy=backward",
     "#include <ctdc.h>\n"
     "struct job { int id CTDC_UNIQUE; };",
     "struct job { int id; };", "Drop the mark from the readers' contract first."},
    {"constant", "A macro or a static constant has a new value",
     "Built programs keep the old value, and the library has the new one.", "--interface",
     "#define PUMP_FAST 1", "#define PUMP_FAST 2",
     "Give the new value a new name. If no built program depends on the value, say so with the "
     "idiom 'varies'."},
    {"symbol", "The library no longer exports a symbol as it did",
     "A program that was linked to it does not load, or crashes when it uses it.", "--library",
     "int pump_start(void) { return 0; }\n"
     "int pump_stop(void) { return 0; }",
     "int pump_start(void) { return 0; }\n"
     "static int pump_stop(void) { return 0; }",
     "Keep the symbol, at its old version. Or change the SONAME."},
    {"passing", "An argument or a result travels in another place",
     "The caller puts a value in one register, and the function looks in another.",
     "--interface -- -xc++",
     "struct Point { int x; };\n"
     "int draw(Point);",
     "struct Point { int x; ~Point(); };\n"
     "int draw(Point);",
     "Pass a struct that may change by its address."},
    {"slot", "The virtual table of a C++ class has changed",
     "Built programs call a virtual function by its number, and the classes that they derive have "
     "tables of the old length.",
     "--interface -- -xc++", "struct Pump { virtual int rate(); };",
     "struct Pump { virtual void flush(); virtual int rate(); };",
     "Add a function that is not virtual, or put the new one in a new class that derives from the "
     "old."},
    {"access", "A C++ member is now private, protected, explicit or pure, or a class is final",
     "Built programs still run, but source that uses it no longer compiles.",
     "--interface -- -xc++", "struct Pump { void reset(); };",
     "struct Pump { private: void reset(); };", "Mark it deprecated for a release first."},
    {"body", "An inline function, macro, template, initialiser or default argument has changed",
     "Built programs keep their copy of the old code. Only a person can say whether it still suits "
     "the library.",
     "--interface", "static inline int pump_slot(int id) { return id % 8; }",
     "static inline int pump_slot(int id) { return id % 16; }",
     "Keep the library working with both bodies, and then pass --accept or update the lock."},
    {"meaning",
     "The bytes stay, but a promise such as `noexcept` is gone, or parameters have exchanged names",
     "The bytes are as they were, but they may mean something else. Then every caller is wrong, "
     "and no compiler says so.",
     "--interface", "void pump_copy(char *from, char *to);",
     "void pump_copy(char *to, char *from);",
     "Add a function under a new name. If only the names were wrong, pass --accept or update the "
     "lock."},
    {"version",
     "A type with `CTDC_VERSIONED` has a lower number than before, or has lost its mark or a "
     "version",
     "Data that was stored under a number would be read with another layout.", "--versioned",
     "#include <ctdc.h>\n"
     "struct settings { int rate; };\n"
     "CTDC_VERSIONED(struct settings, 2);",
     "#include <ctdc.h>\n"
     "struct settings { int rate; };\n"
     "CTDC_VERSIONED(struct settings, 1);",
     "Only ever raise the number, and retire a version before you drop it."},
    {"outdated", "Under `--verify --current`, the lock lacks a compatible change",
     "What the lock does not hold could be removed later without a finding.", "--interface",
     "int pump_start(void);",
     "int pump_start(void);\n"
     "int pump_stop(void);",
     "Run 'ctdc lock' without --verify."},
    {"unsupported", "ctdc cannot model a type, or the check went past a limit",
     "No check was made, so nothing is known of it.", "--policy=exact -- -xc++",
     "struct job { int *next; };", "struct job { int job::*next; };",
     "Use the option 'ignore' on the field. In an interface, look at the change yourself, and pass "
     "--accept."},
    {"usage", "There is a mistake in a rule, a mark, a lock or an argument of the plugin",
     "No check was made, so nothing is known.", "--policy=exact",
     "struct job { int count; int *items; };",
     "#include <ctdc.h>\n"
     "struct job { int count; int *items CTDC_COUNTED_BY(total); };",
     "Mend the mistake that the message names."},
    {0},
};
