/* Parses the declarations and idioms of a section. */
#include "core/interface/stored/locked.h"

#include "core/interface/symbols/exports_text.h"
#include "core/lock/parser/reader.h"
#include "core/lock/statements.h"
#include "core/rule/rule.h"
#include "core/shape/spelling.h"

struct interface_reader {
    struct ctd_lock_reader lock;
    struct ctd_locked_interface *locked;
    const struct ctd_read_entry *entries;
    uint32_t listed_entries;
    const char *header;
    const char *soname; /* the setting, which only version 2 has */
};

/* The text before the next of `ends`, without the space around it. */
static const char *read_until(struct ctd_scanner *scanner, const char *ends)
{
    ctd_scan_peek(scanner);
    const char *start = scanner->at;
    size_t length = strcspn(start, ends);
    scanner->at += length;
    while (length && ctd_is_space(start[length - 1]))
        length--;
    if (!length)
        ctd_scan_fail(scanner, "expected a name or a value");
    return ctd_copy_text(scanner->arena, start, length);
}

static const char *read_value(struct ctd_scanner *scanner)
{
    ctd_scan_peek(scanner);
    const char *start = scanner->at;
    if (ctd_scan_accept_word(scanner, "bytes") || ctd_scan_accept_word(scanner, "wide") ||
        ctd_scan_accept_word(scanner, "list") || *start == '\'') {
        ctd_scan_expect(scanner, '\'');
        scanner->at += strcspn(scanner->at, "';{}");
        ctd_scan_expect(scanner, '\'');
    } else {
        scanner->at += strspn(start, "0123456789+-.einfa");
    }
    if (scanner->at == start ||
        !strchr(",;", ctd_scan_peek(&(struct ctd_scanner){.at = scanner->at})))
        ctd_scan_fail(scanner, "expected a number, or text in single quotes");
    return scanner->failed ? ""
                           : ctd_copy_text(scanner->arena, start, (size_t)(scanner->at - start));
}

static void add(struct interface_reader *reader, const struct ctd_declaration *declaration)
{
    if (!reader->lock.scanner.failed && !ctd_interface_add(&reader->locked->interface, declaration))
        ctd_scan_fail(&reader->lock.scanner, "'%s' is declared twice", declaration->name);
}

static void add_enumerators(struct interface_reader *reader, const struct ctd_declaration *owner)
{
    struct ctd_arena *arena = reader->lock.scanner.arena;
    const struct ctd_table *table = &reader->locked->builder.table;
    const struct ctd_type *type = &table->types[owner->type];
    for (uint32_t i = type->first; type->kind == CTD_ENUM && i < type->first + type->count; i++) {
        const char *bare = ctd_string(table, table->members[i].name);
        const char *name = ctd_enumerator_name(arena, table, owner->type, bare);
        const struct ctd_declaration enumerator = {
            .kind = CTD_DECLARES_ENUMERATOR,
            .name = name,
            .alias = name == bare ? NULL : bare,
            .traits = owner->traits,
            .header = owner->header,
            .type = owner->type,
            .value = ctd_enumerator_value(arena, &table->members[i]),
            .origin = owner->origin,
        };
        /* Before version 3, two scoped enums could share a name. */
        ctd_interface_add(&reader->locked->interface, &enumerator);
    }
}

static void read_named_type(struct interface_reader *reader, struct ctd_declaration *declaration)
{
    struct ctd_scanner *scanner = &reader->lock.scanner;
    const struct ctd_lock_section *section = reader->locked->section;
    ctd_scan_peek(scanner);
    const char *start = scanner->at;
    const size_t keyword = strcspn(start, "';{},");
    if (start[keyword] == '\'') {
        scanner->at += keyword;
        declaration->name =
            ctd_format(scanner->arena, "%.*s%s", (int)keyword, start, ctd_scan_quoted(scanner));
    } else {
        declaration->name = read_until(scanner, ",;{}");
    }
    const struct ctd_lock_entry *entry = ctd_map_get_name(&section->by_name, declaration->name);
    if (!entry) {
        scanner->at = scanner->failed ? scanner->at : start;
        declaration->type = ctd_read_type(&reader->lock);
        if (!ctd_is_tagged(ctd_type_read(&reader->lock, declaration->type)))
            ctd_scan_fail(scanner, "expected a struct, union or enum");
        return;
    }
    const struct ctd_read_entry *read = &reader->entries[entry - section->entries];
    struct ctd_rule rule;
    declaration->type = read->type;
    declaration->text = entry;
    declaration->origin = entry->start;
    declaration->has_policy = strcmp(read->rule, CTD_INTERFACE_RULE) != 0;
    reader->listed_entries++;
    const char *problem =
        declaration->has_policy ? ctd_rule_parse(scanner->arena, read->rule, &rule) : NULL;
    if (problem) {
        scanner->statement = entry->start;
        ctd_scan_fail(scanner, "%s", problem);
    }
}

static void read_typed(struct interface_reader *reader, struct ctd_declaration *declaration)
{
    struct ctd_scanner *scanner = &reader->lock.scanner;
    declaration->name = ctd_scan_scoped_name(scanner);
    ctd_scan_expect(scanner, ':');
    declaration->type = ctd_read_type(&reader->lock);
    const bool is_function = ctd_type_read(&reader->lock, declaration->type)->kind == CTD_FUNCTION;
    if (declaration->kind != CTD_DECLARES_TYPEDEF &&
        is_function == (declaration->kind == CTD_DECLARES_VARIABLE))
        ctd_scan_fail(scanner, "this type does not suit the declaration");
    if (is_function && declaration->kind != CTD_DECLARES_TYPEDEF)
        ctd_type_read(&reader->lock, declaration->type)->flags |= CTD_KNOWN_CONVENTION;
}

static void read_typedef_alignment(struct interface_reader *reader,
                                   struct ctd_declaration *declaration)
{
    struct ctd_builder *builder = &reader->locked->builder;
    const uint32_t node = ctd_add_type(builder, CTD_TYPEDEF, 0);
    builder->types[node].name =
        ctd_add_string(builder, declaration->name, strlen(declaration->name));
    builder->types[node].target = declaration->type;
    builder->types[node].align = ctd_read_alignment(&reader->lock.scanner);
    declaration->spelling = ctd_link_to(node);
}

/* Version 2 says these of the declaration, and not of its type. */
static void read_function_trait(struct interface_reader *reader, struct ctd_type *function)
{
    struct ctd_scanner *scanner = &reader->lock.scanner;
    if (ctd_scan_accept_word(scanner, "unprototyped")) {
        function->flags |= CTD_UNPROTOTYPED;
    } else if (ctd_scan_accept_word(scanner, "convention")) {
        const char *text = ctd_scan_quoted(scanner);
        function->convention = ctd_add_string(&reader->locked->builder, text, strlen(text));
    } else {
        ctd_scan_fail(scanner, "unknown mark");
    }
}

static void read_trait(struct interface_reader *reader, struct ctd_declaration *declaration)
{
    struct ctd_scanner *scanner = &reader->lock.scanner;
    const enum ctd_declaration_kind kind = declaration->kind;
    uint32_t trait = 0;
    while (ctd_trait_words[trait] && !ctd_scan_accept_word(scanner, ctd_trait_words[trait]))
        trait++;
    if (ctd_trait_words[trait])
        declaration->traits |= 1U << trait;
    else if (ctd_scan_accept_word(scanner, "symbol"))
        declaration->symbol = ctd_scan_quoted(scanner);
    else if (ctd_scan_accept_word(scanner, "body"))
        declaration->body = ctd_scan_quoted(scanner);
    else if (ctd_scan_accept_word(scanner, "attributes"))
        declaration->attributes = ctd_scan_quoted(scanner);
    else if (ctd_scan_accept_word(scanner, "written"))
        declaration->written = ctd_scan_quoted(scanner);
    else if (ctd_scan_accept_word(scanner, "alias"))
        declaration->alias = ctd_scan_quoted(scanner);
    else if (ctd_scan_accept_word(scanner, "const"))
        declaration->is_const = true;
    else if (kind == CTD_DECLARES_TYPEDEF && ctd_scan_accept_word(scanner, "align"))
        read_typedef_alignment(reader, declaration);
    else if (kind == CTD_DECLARES_FUNCTION || kind == CTD_DECLARES_INLINE)
        read_function_trait(reader, ctd_type_read(&reader->lock, declaration->type));
    else if (ctd_scan_accept_word(scanner, "convention"))
        declaration->convention = ctd_scan_quoted(scanner);
    else
        ctd_scan_fail(scanner, "unknown mark");
}

static void read_constant(struct ctd_scanner *scanner, struct ctd_declaration *declaration)
{
    declaration->name = ctd_scan_scoped_name(scanner);
    if (declaration->kind == CTD_DECLARES_MACRO && ctd_scan_accept(scanner, '(')) {
        declaration->parameters = read_until(scanner, ");{}");
        ctd_scan_expect(scanner, ')');
    } else if (ctd_scan_accept(scanner, '=')) {
        declaration->value = read_value(scanner);
    }
}

static void read_declaration(struct interface_reader *reader)
{
    struct ctd_scanner *scanner = &reader->lock.scanner;
    struct ctd_lock_entry *text = ctd_alloc_raw(scanner->arena, 1, sizeof *text);
    struct ctd_declaration declaration = {
        .header = reader->header, .type = CTD_NONE, .origin = scanner->statement, .text = text};
    text->start = scanner->statement;
    while (declaration.kind < CTD_DECLARATION_KIND_COUNT &&
           !ctd_scan_accept_word(scanner, ctd_declaration_word(declaration.kind)))
        declaration.kind++;
    if (declaration.kind == CTD_DECLARATION_KIND_COUNT) {
        ctd_scan_fail(scanner, "expected a kind of declaration, such as 'function' or 'macro'");
    } else if (declaration.kind == CTD_DECLARES_SYMBOL) {
        declaration.exported =
            ctd_symbol_read(scanner, &reader->locked->interface.exports, reader->soname);
        declaration.name = ctd_symbol_spelling(scanner->arena, declaration.exported);
        declaration.header = NULL;
    } else if (declaration.kind == CTD_DECLARES_TYPE) {
        read_named_type(reader, &declaration);
    } else if (ctd_is_constant(&declaration) || declaration.kind >= CTD_DECLARES_TEMPLATE) {
        read_constant(scanner, &declaration);
    } else {
        read_typed(reader, &declaration);
    }
    while (ctd_scan_accept(scanner, ','))
        read_trait(reader, &declaration);
    ctd_scan_expect(scanner, ';');
    text->name = declaration.name;
    text->end = scanner->at;
    add(reader, &declaration);
    if (!scanner->failed && declaration.kind == CTD_DECLARES_TYPE && !declaration.has_policy)
        add_enumerators(reader, &declaration);
}

static void read_idiom(struct interface_reader *reader, bool is_inferred)
{
    struct ctd_scanner *scanner = &reader->lock.scanner;
    struct ctd_idiom idiom;
    const char *problem = ctd_idiom_parse(scanner->arena, read_until(scanner, ";{}"), &idiom);
    idiom.is_inferred = is_inferred;
    if (!problem && !ctd_idiom_resolve(&reader->locked->interface, &idiom))
        problem = "the lock holds nothing that this idiom can apply to";
    if (problem)
        ctd_scan_fail(scanner, "%s", problem);
    else
        ctd_idioms_add(&reader->locked->idioms, idiom);
    ctd_scan_expect(scanner, ';');
}

/* The other settings only concern the command. */
static enum ctd_impact read_settings(struct interface_reader *reader)
{
    struct ctd_scanner *scanner = &reader->lock.scanner;
    struct ctd_statements settings = {0};
    enum ctd_impact level = CTD_BINARY;
    if (!scanner->failed)
        scanner->failed =
            !ctd_statements_read(scanner->arena, &reader->locked->section->blocks[CTD_SETTINGS],
                                 &settings, scanner->error);
    for (uint32_t i = 0; i < settings.count; i++) {
        const struct ctd_statement *setting = &settings.items[i];
        scanner->statement = setting->at;
        if (!strcmp(setting->word, "soname"))
            reader->soname = setting->texts[0];
        if (!strcmp(setting->word, "level") && !ctd_level_parse(setting->texts[0], &level))
            ctd_scan_fail(scanner, "the level must be 'binary', 'source' or 'open'");
    }
    return level;
}

bool ctd_locked_interface_read(struct ctd_arena *arena, const struct ctd_lock_section *section,
                               struct ctd_locked_interface *locked, struct ctd_lock_error *error)
{
    *locked = (struct ctd_locked_interface){.section = section, .idioms.by_name.arena = arena};
    ctd_builder_init(&locked->builder, arena);
    ctd_interface_init(&locked->interface, arena, &locked->builder.table);
    /* Room for about all that the text holds, so that the tables are not copied as they grow. */
    const size_t length = section->text ? strlen(section->text) : 0;
    ctd_builder_reserve(&locked->builder, length / 12, length / 24, length / 2);
    struct interface_reader reader = {.lock = ctd_start_reader(&locked->builder, section, error),
                                      .locked = locked};
    struct ctd_scanner *scanner = &reader.lock.scanner;
    reader.entries = ctd_read_all_entries(&reader.lock);
    locked->fails_on = read_settings(&reader);
    for (ctd_scan_enter_block(scanner, &section->blocks[CTD_DECLARATIONS]);
         ctd_scan_next_statement(scanner);) {
        if (ctd_scan_accept_word(scanner, "header")) {
            reader.header = ctd_scan_quoted(scanner);
            ctd_scan_expect(scanner, ';');
        } else if (ctd_scan_accept_word(scanner, "library")) {
            ctd_library_read(scanner, &locked->interface.exports);
            ctd_scan_expect(scanner, ';');
        } else {
            read_declaration(&reader);
        }
    }
    if (reader.listed_entries != section->count)
        ctd_scan_fail(scanner, "a type has an entry, but no line among the declarations");
    /* Version 2 does not say which idioms a person stated. */
    for (enum ctd_block block = CTD_IDIOMS; block <= CTD_INFERRED; block++)
        for (ctd_scan_enter_block(scanner, &section->blocks[block]);
             ctd_scan_next_statement(scanner);)
            read_idiom(&reader, block == CTD_INFERRED || section->version < 3);
    return !scanner->failed;
}
