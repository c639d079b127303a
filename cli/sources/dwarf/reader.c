/* Attributes, names and places of entries, each checked as it is read. */
#include "cli/sources/dwarf/reader.h"

#include "cli/base/files.h"
#include "cli/base/program.h"

#include <limits.h>
#include <string.h>

enum {
    DEEPEST_WALK = CTD_MAX_DEPTH / 4
};

void fail_as_damaged(const struct reader *reader, const char *what)
{
    fail("the debug information of '%s' is damaged: %s; build it again", reader->object->name,
         what ? what : dwarf_errmsg(-1));
}

void descend(struct reader *reader)
{
    if (++reader->depth > DEEPEST_WALK)
        fail_as_damaged(reader, "an entry holds itself, or they nest too deeply");
}

void ascend(struct reader *reader)
{
    reader->depth--;
}

bool remember(struct ctd_map *map, const void *address, void *value)
{
    const void **key = ctd_alloc_raw(map->arena, 1, sizeof address);
    *key = address;
    return !ctd_map_add(map, (const void *)key, sizeof address, value);
}

void *recall(const struct ctd_map *map, const void *address)
{
    return ctd_map_get(map, (const void *)&address, sizeof address);
}

static bool is_found(const struct reader *reader, int status, Dwarf_Die *entry)
{
    if (status < 0 || (!status && dwarf_tag(entry) == DW_TAG_invalid))
        fail_as_damaged(reader, NULL);
    return !status;
}

bool next_child(const struct reader *reader, Dwarf_Die *parent, Dwarf_Die *child)
{
    return is_found(
        reader, child->addr ? dwarf_siblingof(child, child) : dwarf_child(parent, child), child);
}

/* libdw finds that an attribute is absent much sooner than it finds where one lies. */
static bool find_attribute(Dwarf_Die *entry, unsigned attribute, Dwarf_Attribute *found)
{
    return dwarf_hasattr(entry, attribute) && dwarf_attr(entry, attribute, found);
}

bool number_of(Dwarf_Die *entry, unsigned attribute, uint64_t *number)
{
    Dwarf_Attribute found;
    return find_attribute(entry, attribute, &found) && !dwarf_formudata(&found, number);
}

uint64_t number_or(Dwarf_Die *entry, unsigned attribute, uint64_t otherwise)
{
    uint64_t number;
    return number_of(entry, attribute, &number) ? number : otherwise;
}

const Dwarf_Op *last_step_of(Dwarf_Die *entry, unsigned attribute, bool is_alone)
{
    Dwarf_Attribute found;
    Dwarf_Op *steps;
    size_t count;
    const bool is_read =
        dwarf_attr(entry, attribute, &found) && !dwarf_getlocation(&found, &steps, &count);
    return is_read && (is_alone ? count == 1 : count) ? &steps[count - 1] : NULL;
}

bool has_flag(Dwarf_Die *entry, unsigned attribute)
{
    Dwarf_Attribute found;
    bool flag = false;
    return find_attribute(entry, attribute, &found) && !dwarf_formflag(&found, &flag) && flag;
}

const char *text_of(const struct reader *reader, Dwarf_Die *entry, unsigned attribute)
{
    Dwarf_Attribute found;
    if (!dwarf_attr(entry, attribute, &found))
        return NULL;
    const char *text = dwarf_formstring(&found);
    if (!text)
        fail_as_damaged(reader, NULL);
    return *text ? text : NULL;
}

bool follow(const struct reader *reader, Dwarf_Die *entry, unsigned attribute, Dwarf_Die *target)
{
    Dwarf_Attribute found;
    if (!find_attribute(entry, attribute, &found))
        return false;
    /* This is DWARF 5's name for the same form, which libdw looks up in the wrong file. */
    if (found.form == DW_FORM_ref_sup4 && reader->object->shared_dwarf)
        found.form = DW_FORM_GNU_ref_alt;
    if (dwarf_formref_die(&found, target))
        return is_found(reader, 0, target);
    if (dwarf_whatform(&found) == DW_FORM_ref_sig8 && !reader->object->is_linked)
        fail("'%s' was compiled with -fdebug-types-section, whose types cannot be read before it "
             "is linked; name the linked file",
             reader->object->name);
    fail_as_damaged(reader, NULL);
}

const char *plain_name(const struct reader *reader, const char *name)
{
    /* The plugin knows an instance of a template by the template's name, and C++ calls va_list's
     * struct "typedef __va_list_tag __va_list_tag". */
    char *plain = ctd_copy_text(reader->arena, name, strcspn(name + 1, "<") + 1);
    char *space = strrchr(plain, ' ');
    plain = space && space[1] ? space + 1 : plain;
    for (char *at = plain; *at; at++)
        if (!ctd_is_name_char(*at) || (at == plain && ctd_is_digit(*at)))
            *at = '_';
    return plain;
}

const char *linkage_name(const struct reader *reader, Dwarf_Die *entry)
{
    const char *name = text_of(reader, entry, DW_AT_linkage_name);
    return name ? name : text_of(reader, entry, DW_AT_MIPS_linkage_name);
}

bool is_table_pointer(const struct reader *reader, Dwarf_Die *field)
{
    return has_flag(field, DW_AT_artificial) &&
           starts_with(text_of(reader, field, DW_AT_name), "_vptr");
}

/* DWARF does not say which headers the compiler took for the system's. */
static bool is_system_file(const char *path)
{
    static const char *const parts[] = {"/usr/include/", "/lib/gcc/",  "/lib/gcc-cross/",
                                        "/lib/clang/",   "<built-in>", "/rustc/",
                                        "vmlinux.h"};
    for (size_t i = 0; i < CTD_COUNT_OF(parts); i++)
        if (strstr(path, parts[i]))
            return true;
    return starts_with(path, "/usr/") && strstr(path, "/include/") && !strstr(path, "/src/");
}

/* One copy of a path serves all units. A build may have made its own folder relative, to hide it.
 */
static const struct source_place *place_of_file(const struct reader *reader, const char *path)
{
    const bool is_placed = *path == '/' || *reader->folder != '/';
    const char *whole = is_placed ? path : ctd_format(reader->arena, "%s/%s", reader->folder, path);
    struct source_place *kept = ctd_map_get_name(reader->paths, whole);
    if (kept)
        return kept;
    whole = ctd_copy_text(program_arena, whole, strlen(whole));
    kept = ctd_alloc(program_arena, 1, sizeof *kept);
    kept->file = *whole == '/' && strlen(whole) < PATH_MAX ? resolve_path(".", whole) : whole;
    kept->is_system = is_system_file(path);
    ctd_map_add_name(reader->paths, whole, kept);
    return kept;
}

static void load_files(struct reader *reader, Dwarf_Die *entry)
{
    Dwarf_Die root;
    reader->files_owner = entry->cu;
    if (!dwarf_diecu(entry, &root, NULL, NULL) ||
        dwarf_getsrcfiles(&root, &reader->files, &reader->file_count))
        reader->file_count = 0;
    const char *folder = reader->file_count ? text_of(reader, &root, DW_AT_comp_dir) : NULL;
    reader->folder = folder ? folder : reader->folder;
    reader->file_places = ctd_alloc(reader->arena, reader->file_count, sizeof *reader->file_places);
}

/* dwarf_decl_file refuses file 0, which DWARF 5 allows and Clang uses. */
struct source_place place_of(struct reader *reader, Dwarf_Die *entry)
{
    uint64_t file;
    if (!number_of(entry, DW_AT_decl_file, &file))
        return (struct source_place){0};
    if (reader->files_owner != entry->cu)
        load_files(reader, entry);
    if (file >= reader->file_count)
        return (struct source_place){0};
    struct source_place *known = &reader->file_places[file];
    const char *path = known->file ? NULL : dwarf_filesrc(reader->files, file, NULL, NULL);
    if (path)
        *known = *place_of_file(reader, path);
    return (struct source_place){known->file, (uint32_t)number_or(entry, DW_AT_decl_line, 0),
                                 (uint32_t)number_or(entry, DW_AT_decl_column, 0),
                                 .is_system = known->is_system};
}

uint64_t checked_size(const struct reader *reader, uint64_t size)
{
    if (size > UINT64_MAX / 16)
        fail_as_damaged(reader, "a type is too large to count in bits");
    return size;
}

uint32_t add_type(struct reader *reader, struct ctd_type type)
{
    uint32_t count = reader->builder.table.type_count;
    CTD_PUSH(reader->arena, reader->facts, count, reader->facts_capacity, (struct type_facts){0});
    const uint32_t index =
        ctd_add_type(&reader->builder, type.kind, checked_size(reader, type.size));
    type.target = CTD_NONE;
    reader->builder.types[index] = type;
    return index;
}

uint32_t add_name(struct reader *reader, const char *name)
{
    return name ? ctd_add_string(&reader->builder, name, strlen(name)) : 0;
}

struct ctd_member *add_member(struct reader *reader, const char *name, uint32_t type,
                              struct source_place place)
{
    uint32_t count = reader->builder.table.member_count;
    CTD_PUSH(reader->arena, reader->member_places, count, reader->member_places_capacity, place);
    const uint32_t index = ctd_add_member(&reader->builder, add_name(reader, name), type);
    return &reader->builder.members[index];
}

void refuse_type(struct reader *reader, uint32_t type, const char *what)
{
    const uint32_t name = add_name(reader, what);
    struct ctd_type *refused = &reader->builder.types[type];
    *refused = (struct ctd_type){
        .kind = CTD_UNSUPPORTED, .size = refused->size, .name = name, .target = CTD_NONE};
    reader->facts[type].is_unlockable = true;
}

uint32_t add_refused(struct reader *reader, uint64_t size, const char *what)
{
    const uint32_t type = add_type(reader, (struct ctd_type){.size = size});
    refuse_type(reader, type, what);
    return type;
}
