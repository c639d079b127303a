/* Which declarations of this compile are a library's, for a lock that was made from its binary.
 *
 * Such a lock has the library's private types too, and the program may have its own by those names.
 */
#ifndef CTDC_ORIGINS_H
#define CTDC_ORIGINS_H

#include "plugin/gcc/gcc-compat.h"

extern "C" {
#include "core/interface/model/interface.h"
#include "core/lock/statements.h"
}

/* It must not outlive a callback from GCC. */
class origins
{
  public:
    /* With no statements, all is the library's. */
    origins(ctd_arena *arena, const ctd_statements &statements);

    /* `node` is the type or declaration that goes by a locked name here. */
    bool is_librarys(const char *name, tree node);

    /* Keeps only the library's of what read_declarations gave. */
    void drop_strangers(ctd_interface *interface);

  private:
    void reach(tree type);
    void note_header(location_t location);

    ctd_map m_chosen;
    ctd_map m_locked_headers; /* by the name of what each declares */
    ctd_map m_headers;        /* the paths of those here that are surely the library's */
    ctd_map m_folders;        /* of those */
    hash_set<tree> m_reached;
    bool m_takes_all;
    bool m_goes_by_file_names;
};

#endif
