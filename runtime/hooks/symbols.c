#include "runtime/hooks/symbols.h"

#include "runtime/regions.h"

#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

/// Marks a version of a symbol that new links do not get.
enum { OLD_VERSION = 0x8000 };

static gradus_size dynamic_value(const struct dl_phdr_info* object, Elf64_Sxword tag) {
    for (const Elf64_Phdr* part = object->dlpi_phdr; part < object->dlpi_phdr + object->dlpi_phnum; ++part) {
        if (part->p_type != PT_DYNAMIC)
            continue;
        for (const Elf64_Dyn* entry = (Elf64_Dyn*)(object->dlpi_addr + part->p_vaddr);
             entry->d_tag != DT_NULL; ++entry)
            if (entry->d_tag == tag)
                return entry->d_un.d_val;
    }
    return 0;
}

/// The loader has made the address absolute, unless it could not write there.
static void* dynamic_table(const struct dl_phdr_info* object, Elf64_Sxword tag) {
    const gradus_address address = dynamic_value(object, tag);
    return (void*)(address != 0 && address < object->dlpi_addr ? object->dlpi_addr + address : address);
}

struct indices {
    size_t first, end;
};

/// The symbols among which a definition of `name` must be.
static struct indices candidates(const struct dl_phdr_info* object, const char* name) {
    const struct {
        uint32_t buckets, first_hashed, filter_words, shift;
        uint64_t filter[];
    }* table = dynamic_table(object, DT_GNU_HASH);
    if (table == NULL) {
        const uint32_t* old_table = dynamic_table(object, DT_HASH);
        return (struct indices){0, old_table != NULL ? old_table[1] : 0};
    }
    uint32_t hash = 5381;
    for (; *name != '\0'; ++name)
        hash = hash * 33 + (unsigned char)*name;
    const uint32_t* buckets = (const uint32_t*)(table->filter + table->filter_words);
    const size_t first = buckets[hash % table->buckets];
    if (first == 0)
        return (struct indices){0, 0};
    size_t last = first;
    while (buckets[table->buckets + last - table->first_hashed] % 2 == 0)
        ++last;
    return (struct indices){first, last + 1};
}

static Elf64_Sym* definition(const struct dl_phdr_info* object, const char* name) {
    Elf64_Sym* symbols = dynamic_table(object, DT_SYMTAB);
    const char* names = dynamic_table(object, DT_STRTAB);
    const Elf64_Versym* versions = dynamic_table(object, DT_VERSYM);
    const struct indices range = candidates(object, name);
    for (size_t i = range.first; i < range.end; ++i)
        if (symbols[i].st_shndx != SHN_UNDEF && (versions == NULL || (versions[i] & OLD_VERSION) == 0) &&
            strcmp(names + symbols[i].st_name, name) == 0)
            return &symbols[i];
    return NULL;
}

void* gradus_find_symbol(const struct dl_phdr_info* object, const char* name) {
    const Elf64_Sym* symbol = definition(object, name);
    return symbol != NULL ? (void*)(object->dlpi_addr + symbol->st_value) : NULL;
}

static int protection_of(const struct dl_phdr_info* object, gradus_address address) {
    const gradus_address offset = address - object->dlpi_addr;
    int protection = PROT_READ;
    for (const Elf64_Phdr* part = object->dlpi_phdr; part < object->dlpi_phdr + object->dlpi_phnum; ++part) {
        const gradus_address end = part->p_vaddr + part->p_memsz;
        if (part->p_type == PT_GNU_RELRO && offset >= (part->p_vaddr & -PAGE) && offset < (end & -PAGE))
            return PROT_READ;
        if (part->p_type == PT_LOAD && offset >= part->p_vaddr && offset < end)
            protection |= (part->p_flags & PF_W ? PROT_WRITE : 0) | (part->p_flags & PF_X ? PROT_EXEC : 0);
    }
    return protection;
}

static bool overwrite(const struct dl_phdr_info* object, gradus_address* word, gradus_address value) {
    const gradus_address page = (gradus_address)word & -PAGE;
    const int protection = protection_of(object, (gradus_address)word);
    if (syscall(SYS_mprotect, page, PAGE, protection | PROT_WRITE) != 0)
        return false;
    __atomic_store_n(word, value, __ATOMIC_RELEASE);
    syscall(SYS_mprotect, page, PAGE, protection);
    return true;
}

static bool redirect_references(const struct dl_phdr_info* object, const Elf64_Rela* relocations,
                                gradus_size bytes, const struct redirection* redirections, size_t count) {
    const Elf64_Sym* symbols = dynamic_table(object, DT_SYMTAB);
    const char* names = dynamic_table(object, DT_STRTAB);
    for (size_t i = 0; i < bytes / sizeof *relocations; ++i) {
        const gradus_size type = ELF64_R_TYPE(relocations[i].r_info);
        gradus_address* word = (gradus_address*)(object->dlpi_addr + relocations[i].r_offset);
        if ((type != R_X86_64_JUMP_SLOT && type != R_X86_64_GLOB_DAT && type != R_X86_64_64) ||
            (gradus_address)word % sizeof *word != 0)
            continue;
        const char* name = names + symbols[ELF64_R_SYM(relocations[i].r_info)].st_name;
        for (const struct redirection* each = redirections; each < redirections + count; ++each)
            if (*word == (gradus_address)each->from && strcmp(name, each->name) == 0 &&
                !overwrite(object, word, (gradus_address)each->to))
                return false;
    }
    return true;
}

bool gradus_redirect_symbols(const struct dl_phdr_info* object, const struct redirection* redirections,
                             size_t count) {
    for (const struct redirection* each = redirections; each < redirections + count; ++each) {
        Elf64_Sym* symbol = definition(object, each->name);
        if (symbol != NULL && object->dlpi_addr + symbol->st_value == (gradus_address)each->from &&
            !overwrite(object, &symbol->st_value, (gradus_address)each->to - object->dlpi_addr))
            return false;
    }
    return redirect_references(object, dynamic_table(object, DT_RELA), dynamic_value(object, DT_RELASZ),
                               redirections, count) &&
           redirect_references(object, dynamic_table(object, DT_JMPREL), dynamic_value(object, DT_PLTRELSZ),
                               redirections, count);
}
