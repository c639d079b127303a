/* The relocations of an object's DWARF, for the machines that libdwfl does not know. Without them
 * each name would be the first of .debug_str. One that points into another debug section is an
 * offset of 32 bits, whatever the machine calls it. */
#include "cli/sources/elf/object.h"

#include <string.h>

static bool is_debug_section(Elf *elf, size_t index)
{
    return strstr(section_at(elf, index).name, "debug_");
}

static void apply(const struct elf_file *file, Elf *elf, Elf_Scn *section, const GElf_Shdr *header)
{
    Elf_Data *relocations = elf_getdata(section, NULL);
    Elf_Data *symbols = elf_getdata(elf_getscn(elf, header->sh_link), NULL);
    Elf_Data *target = elf_getdata(elf_getscn(elf, header->sh_info), NULL);
    const bool is_big_endian = elf_getident(elf, NULL)[EI_DATA] == ELFDATA2MSB;
    GElf_Rela relocation;
    GElf_Sym symbol;
    for (int i = 0; gelf_getrela(relocations, i, &relocation); i++) {
        /* Little-endian MIPS has the two halves the other way round. */
        if (!gelf_getsym(symbols, (int)GELF_R_SYM(relocation.r_info), &symbol) &&
            !gelf_getsym(symbols, (int)GELF_R_TYPE(relocation.r_info), &symbol))
            fail_as_cut(file->path);
        if (!is_debug_section(elf, symbol.st_shndx))
            continue;
        if (!target || !target->d_buf || target->d_size < 4 ||
            relocation.r_offset > target->d_size - 4)
            fail_as_cut(file->path);
        const uint64_t value = symbol.st_value + (uint64_t)relocation.r_addend;
        unsigned char *bytes = (unsigned char *)target->d_buf + relocation.r_offset;
        for (int byte = 0; byte < 4; byte++)
            bytes[is_big_endian ? 3 - byte : byte] = (unsigned char)(value >> (8 * byte));
    }
}

bool lacks_relocation(const struct elf_file *file, Elf *relocated)
{
    GElf_Shdr before;
    GElf_Shdr after;
    if (file->header.e_type != ET_REL)
        return false;
    /* libdwfl drops each relocation that it has applied. */
    return !relocated || (gelf_getshdr(find_elf_section(file->elf, ".rela.debug_info"), &before) &&
                          gelf_getshdr(find_elf_section(relocated, ".rela.debug_info"), &after) &&
                          after.sh_size == before.sh_size);
}

void relocate_dwarf(const struct elf_file *file, Elf *copy)
{
    for (struct elf_section section = {0}; next_section(copy, &section);)
        if (section.header.sh_type == SHT_RELA && is_debug_section(copy, section.header.sh_info))
            apply(file, copy, section.handle, &section.header);
}
