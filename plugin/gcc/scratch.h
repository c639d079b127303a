/* An arena that lasts as long as a scope. */
#ifndef CTDC_SCRATCH_H
#define CTDC_SCRATCH_H

#include "plugin/gcc/gcc-compat.h"

class scratch
{
  public:
    scratch()
    {
        ctd_arena_init(&m_arena, m_buffer, sizeof m_buffer, out_of_memory);
    }
    ~scratch()
    {
        ctd_arena_release(&m_arena);
    }
    scratch(const scratch &) = delete;
    scratch &operator=(const scratch &) = delete;

    operator ctd_arena *()
    {
        return &m_arena;
    }

  private:
    static void out_of_memory(ctd_arena *)
    {
        fatal_error(UNKNOWN_LOCATION, "ctdc ran out of memory");
    }

    ctd_arena m_arena;
    uint64_t m_buffer[4096];
};

#endif
