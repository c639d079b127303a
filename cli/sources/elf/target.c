/* The names must be those of plugin/gcc/compilation.cc, or a compile finds no section of the lock.
 */
#include "cli/sources/elf/object.h"

#include "cli/base/program.h"

#ifndef EM_LOONGARCH
#define EM_LOONGARCH 258
#endif

struct machine {
    unsigned number;
    const char *names[2]; /* in a 32-bit file, and in a 64-bit one */
    enum ctd_float_format long_double;
    bool has_16_bits;
};

static const struct machine machines[] = {
    {EM_X86_64, {"x86_64", "x86_64"}, CTD_FLOAT80, false},
    {EM_386, {"x86", "x86"}, CTD_FLOAT80, false},
    {EM_ARM, {"arm", "arm"}, CTD_FLOAT128, false},
    {EM_AARCH64, {"aarch64", "aarch64"}, CTD_FLOAT128, false},
    {EM_S390, {"s390", "s390x"}, CTD_FLOAT128, false},
    {EM_PPC, {"powerpc", "powerpc"}, CTD_DOUBLE_DOUBLE, false},
    {EM_PPC64, {"powerpc64", "powerpc64"}, CTD_DOUBLE_DOUBLE, false},
    {EM_RISCV, {"riscv32", "riscv64"}, CTD_FLOAT128, false},
    {EM_MIPS, {"mips", "mips64"}, CTD_FLOAT128, false},
    {EM_SPARC, {"sparc", "sparc"}, CTD_FLOAT128, false},
    {EM_SPARC32PLUS, {"sparc", "sparc"}, CTD_FLOAT128, false},
    {EM_SPARCV9, {"sparc", "sparc64"}, CTD_FLOAT128, false},
    {EM_LOONGARCH, {"loongarch32", "loongarch64"}, CTD_FLOAT128, false},
    {EM_68K, {"m68k", "m68k"}, CTD_FLOAT80, false},
    {EM_IA_64, {"ia64", "ia64"}, CTD_FLOAT80, false},
    {EM_ALPHA, {"alpha", "alpha"}, CTD_FLOAT128, false},
    {EM_PARISC, {"hppa", "hppa64"}, CTD_FLOAT128, false},
    {EM_SH, {"sh4", "sh4"}, CTD_FLOAT128, false},
    {EM_XTENSA, {"xtensa", "xtensa"}, CTD_FLOAT128, false},
    {EM_OPENRISC, {"or1k", "or1k"}, CTD_FLOAT128, false},
    {EM_MICROBLAZE, {"microblaze", "microblaze"}, CTD_FLOAT128, false},
    {EM_BPF, {"bpf", "bpf"}, CTD_FLOAT128, false},
    {EM_AVR, {"avr", "avr"}, CTD_FLOAT128, true},
    {EM_MSP430, {"msp430", "msp430"}, CTD_FLOAT128, true},
};

static bool has_segment(Elf *elf, GElf_Word type)
{
    GElf_Phdr segment;
    for (int i = 0; gelf_getphdr(elf, i, &segment); i++)
        if (segment.p_type == type)
            return true;
    return false;
}

/* Linux has no mark of its own, but only code for an operating system says what stack it needs. */
static const char *system_of(Elf *elf, const GElf_Ehdr *header)
{
    if (header->e_ident[EI_OSABI] == ELFOSABI_FREEBSD)
        return "freebsd";
    if (header->e_ident[EI_OSABI] == ELFOSABI_SOLARIS)
        return "solaris";
    if (find_elf_section(elf, ".note.netbsd.ident"))
        return "netbsd";
    if (find_elf_section(elf, ".note.openbsd.ident"))
        return "openbsd";
    const bool is_hosted = find_elf_section(elf, ".note.GNU-stack") ||
                           has_segment(elf, PT_GNU_STACK) || has_segment(elf, PT_DYNAMIC) ||
                           header->e_machine == EM_PPC64 || header->e_machine == EM_X86_64;
    return is_hosted ? "linux" : "none";
}

struct target target_of(const struct elf_file *file)
{
    const GElf_Ehdr header = file->header;
    const bool is_wide = header.e_ident[EI_CLASS] == ELFCLASS64;
    const bool is_big_endian = header.e_ident[EI_DATA] == ELFDATA2MSB;
    const char *unknown = formatted("elf%u", header.e_machine);
    struct machine machine = {header.e_machine, {unknown, unknown}, CTD_FLOAT128, false};
    for (size_t i = 0; i < CTD_COUNT_OF(machines); i++)
        if (machines[i].number == header.e_machine)
            machine = machines[i];
    const char *name =
        formatted("%s-%s-%d-%s", machine.names[is_wide], system_of(file->elf, &header),
                  machine.has_16_bits ? 16 : 32 << is_wide, is_big_endian ? "big" : "little");
    return (struct target){name, is_big_endian, machine.long_double};
}
