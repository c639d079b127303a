/* A value for each of GCC's types. Their numbers are dense, so this needs no hashing. */
#ifndef CTDC_BY_TYPE_H
#define CTDC_BY_TYPE_H

#include "plugin/gcc/gcc-compat.h"

template <typename value> class by_type
{
  public:
    explicit by_type(ctd_arena *arena) : m_arena(arena)
    {
    }

    /* A value starts as zeros, and never moves. */
    value &operator[](const_tree type)
    {
        const unsigned page = TYPE_UID(type) / page_length;
        if (page >= m_pages.length() || !m_pages[page])
            add_page(page);
        return m_pages[page][TYPE_UID(type) % page_length];
    }

  private:
    static const unsigned page_length = 64;

    __attribute__((noinline)) void add_page(unsigned page)
    {
        if (page >= m_pages.length())
            m_pages.safe_grow_cleared(page + 1);
        m_pages[page] = static_cast<value *>(ctd_alloc(m_arena, page_length, sizeof(value)));
    }

    ctd_arena *m_arena;
    auto_vec<value *> m_pages;
};

#endif
