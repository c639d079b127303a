/* Most libraries' headers all compile at once, which takes one trial. Where they do not, a trial
 * stops at the first error and the next starts there, so the cost stays linear. */
#include "cli/packages/groups.h"

#include <string.h>

struct groups {
    struct pair *items; /* of which only the old side is known yet */
    uint32_t count;
    uint32_t capacity;
};

struct cutter {
    const struct view *view;
    enum manner manner;
    struct header_list context; /* that comes before any other */
    struct ctd_map *owned;      /* paths, by earlier groups */
    struct ctd_map *errors;
    struct ctd_map *cxx;     /* those that, as C, asked for a header such as <vector> */
    struct ctd_map *refused; /* those that fail in this manner */
};

static bool is_in(const struct ctd_map *set, const struct tree_header *header)
{
    return ctd_map_get_name(set, header->path);
}

/* False if it was there already. */
static bool put_in(struct ctd_map *set, const struct tree_header *header)
{
    return !ctd_map_add_name(set, header->path, set);
}

static void add_headers(struct header_list *list, const struct header_list *more, uint32_t first)
{
    for (uint32_t i = first; i < more->count; i++)
        add_header(list, more->items[i]);
}

/* Cuts the list into runs that compile. With `is_wary`, a failure makes the next trial short, since
 * g++ reads all of a file before it finds the first error. */
static void cut(const struct cutter *cutter, const struct header_list *list, bool is_wary,
                struct ctd_map *read, struct groups *groups)
{
    const uint32_t context = cutter->context.count;
    for (uint32_t next = 0, window = list->count; next < list->count;) {
        struct pair group = {cutter->manner, .context = context};
        struct header_list *files = &group.was.files;
        add_headers(files, &cutter->context, 0);
        for (uint32_t i = next; i < list->count && files->count - context < window; i++)
            if (!is_in(read, list->items[i]) && !is_in(cutter->owned, list->items[i]) &&
                !is_in(cutter->refused, list->items[i]))
                add_header(files, list->items[i]);
        if (files->count == context)
            return;
        struct trial trial;
        while (!(trial = try_headers(cutter->view, cutter->manner, files, context)).compiles &&
               files->count > context + 1)
            files->count = trial.blamed > context ? trial.blamed : context + 1;
        while (list->items[next++] != files->items[files->count - 1])
            ;
        window = !is_wary ? window : trial.compiles ? 4 * (files->count - context) : 1;
        if (!trial.compiles) {
            const bool wants_cxx =
                cutter->manner == AS_C &&
                matches_pattern(trial.error, "*: fatal error: +([a-z_]): No such file*");
            ctd_map_add_name(wants_cxx ? cutter->cxx : cutter->errors, files->items[context]->path,
                             (void *)trial.error);
            put_in(cutter->refused, files->items[context]);
            continue;
        }
        FOR_EACH (header, trial.read)
            if (!is_in(cutter->owned, header) && put_in(read, header))
                add_header(&group.was.owned, header);
        CTD_APPEND(program_arena, groups, group);
    }
}

static bool suits(const struct tree_header *header, enum manner manner)
{
    return header->is_candidate && header->is_chosen &&
           (manner == AS_CXX || matches_pattern(header->name, "*.h"));
}

/* The umbrellas go first, and what they include is then not named again. `likely` goes before
 * them. Returns the files of the runs. */
static struct header_list cut_tree(const struct cutter *cutter, struct header_list likely,
                                   struct groups *runs)
{
    const struct tree *tree = cutter->view->tree;
    struct header_list umbrellas = {0};
    struct header_list others = {0};
    struct header_list usable = {0};
    struct ctd_map read = {.arena = program_arena};
    for (uint32_t i = 0; i < tree->count; i++)
        if (suits(&tree->headers[i], cutter->manner) &&
            (cutter->manner != AFTER_OTHERS || !is_in(cutter->cxx, &tree->headers[i])))
            add_header(tree->headers[i].mentions ? &others : &umbrellas, &tree->headers[i]);
    cut(cutter, &likely, true, &read, runs);
    cut(cutter, &umbrellas, true, &read, runs);
    cut(cutter, &others, true, &read, runs);
    FOR_EACH (run, *runs)
        add_headers(&usable, &run.was.files, cutter->context.count);
    return usable;
}

/* Each run of C++ parses anew all that it includes. So the preprocessor, which is ten times as
 * fast, first weeds out what it can, and most libraries are then one run. */
static void group_in_manner(const struct cutter *cutter, struct groups *groups)
{
    struct header_list likely = {0};
    struct groups runs = {0};
    if (cutter->manner == AS_CXX) {
        struct cutter quick = *cutter;
        quick.view =
            &(struct view){cutter->view->tree, both_words(cutter->view->flags, WORDS("-M"))};
        likely = cut_tree(&quick, likely, &(struct groups){0});
    }
    const struct header_list usable = cut_tree(cutter, likely, &runs);
    if (runs.count > 1) {
        runs.count = 0;
        cut(cutter, &usable, false, &(struct ctd_map){.arena = program_arena}, &runs);
    }
    FOR_EACH (run, runs) {
        FOR_EACH (header, run.was.owned)
            put_in(cutter->owned, header);
        CTD_APPEND(program_arena, groups, run);
    }
}

struct matcher {
    struct ctd_map owned_then;
    struct ctd_map owned_now;
    struct header_list fresh; /* of the new tree, with nothing to be compared with */
    struct pairing pairing;
};

/* Adds those of `more` that compile with the pair's files and that those do not read already. */
static void extend(struct matcher *matcher, struct pair *pair, const struct header_list *more,
                   struct ctd_map *read)
{
    struct header_list *files = &pair->now.files;
    const uint32_t before = files->count;
    struct ctd_map listed = {.arena = program_arena};
    FOR_EACH (header, *more)
        if (!is_in(read, header) && suits(header, pair->manner) && put_in(&listed, header))
            add_header(files, header);
    while (files->count > before) {
        const struct trial trial = try_headers(&matcher->pairing.now, pair->manner, files,
                                               before ? before - 1 : pair->context);
        FOR_EACH (header, trial.read)
            if (put_in(read, header) && put_in(&matcher->owned_now, header))
                add_header(&pair->now.owned, header);
        if (trial.compiles)
            return;
        const uint32_t blamed = trial.blamed < before ? files->count - 1 : trial.blamed;
        ctd_map_add_name(&matcher->pairing.errors, files->items[blamed]->path, (void *)trial.error);
        memmove((void *)&files->items[blamed], (const void *)&files->items[blamed + 1],
                (--files->count - blamed) * sizeof(struct tree_header *));
    }
}

static struct header_list counterparts(const struct tree *tree, const struct header_list *list)
{
    struct header_list found = {0};
    FOR_EACH (header, *list)
        if (counterpart_in(tree, header))
            add_header(&found, counterpart_in(tree, header));
    return found;
}

/* Headers that went together may no longer, so an old group can take several pairs. */
static void match_group(struct matcher *matcher, const struct pair *group)
{
    struct pairing *pairing = &matcher->pairing;
    const struct tree *tree = pairing->now.tree;
    struct header_list left = group->was.owned;
    for (bool is_first = true; left.count; is_first = false) {
        struct pair pair = {group->manner, group->context, .was.files = group->was.files};
        struct ctd_map read = {.arena = program_arena};
        struct header_list unread = {0};
        struct header_list fresh = {0};
        const struct header_list files = counterparts(tree, &group->was.files);
        const struct header_list parts = counterparts(tree, &left);
        if (is_first)
            extend(matcher, &pair, &files, &read);
        extend(matcher, &pair, &parts, &read);
        FOR_EACH (header, matcher->fresh)
            if (!is_in(&matcher->owned_now, header))
                add_header(&fresh, header);
        extend(matcher, &pair, &fresh, &read);
        FOR_EACH (header, left) {
            const struct tree_header *now = counterpart_in(tree, header);
            /* A table that nothing includes any more is as good as gone. */
            const bool is_settled = !now || is_in(&read, now) || !suits(now, pair.manner);
            add_header(is_settled ? &pair.was.owned : &unread, header);
        }
        if (!pair.was.owned.count && !is_first) {
            add_headers(&pairing->broken, &parts, 0);
            return;
        }
        CTD_PUSH(program_arena, pairing->pairs, pairing->count, pairing->capacity, pair);
        left = unread;
    }
}

struct pairing pair_headers(const struct tree *was, const struct tree *now,
                            const struct words *flags)
{
    const struct ctd_map empty = {.arena = program_arena};
    struct matcher matcher = {
        empty, empty,
        .pairing = {view_of(was, now, flags), view_of(now, was, flags), .errors = empty}};
    struct pairing *pairing = &matcher.pairing;
    struct groups groups = {0};
    struct ctd_map cxx = empty;
    for (enum manner manner = AS_C; manner < MANNER_COUNT; manner++) {
        struct cutter cutter = {&pairing->was,
                                manner,
                                .owned = &matcher.owned_then,
                                .errors = &pairing->errors,
                                .cxx = &cxx,
                                .refused = &(struct ctd_map){.arena = program_arena}};
        if (manner == AFTER_OTHERS && groups.count)
            cutter.context = groups.items[0].was.files;
        group_in_manner(&cutter, &groups);
    }
    for (uint32_t i = 0; i < now->count; i++)
        if (!counterpart_in(was, &now->headers[i]))
            add_header(&matcher.fresh, &now->headers[i]);
    for (uint32_t i = 0; i < groups.count; i++)
        match_group(&matcher, &groups.items[i]);
    for (uint32_t i = 0; i < was->count; i++)
        if (suits(&was->headers[i], AS_CXX) && !is_in(&matcher.owned_then, &was->headers[i]))
            add_header(&pairing->unusable, &was->headers[i]);
    FOR_EACH (header, matcher.fresh)
        if (is_in(&pairing->errors, header) && !is_in(&matcher.owned_now, header))
            add_header(&pairing->unusable, header);
    return *pairing;
}
