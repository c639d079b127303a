/* The layout relations, under which the bytes line up, and the parts of their walk. */
#ifndef CTD_LAYOUT_H
#define CTD_LAYOUT_H

#include "core/base/ranges.h"
#include "core/compare/common/pairing.h"

/* Under `layout`, `layout_prefix`, `overlay` or `fits`. */
void ctd_compare_layout(struct ctd_comparer *comparer, const struct ctd_site *root,
                        const uint32_t types[2]);

/* The same walk, for a listener. */
void ctd_walk_layout(struct ctd_comparer *comparer, const struct ctd_site *root,
                     const struct ctd_listening *listening);

/* Compares types by their representation: all of them in a layout policy, and in a structural one
 * those that are no value of their own, such as `int **` and function pointers. */
void ctd_compare_physical(struct ctd_comparer *comparer, const struct ctd_site *site,
                          const struct ctd_slot slots[2], enum ctd_placement placement,
                          enum ctd_role role);

/* If either of two structs, unions or enums is opaque, compares what is known and returns true. */
bool ctd_compare_opaque(struct ctd_comparer *comparer, const struct ctd_site *site,
                        const uint32_t types[2]);

/* Whether this kind is of any interest, so that the walk can spare the words for one that is not.
 */
static inline bool ctd_minds(const struct ctd_comparer *comparer, enum ctd_difference_kind kind,
                             enum ctd_role role)
{
    const struct ctd_listener *listener = comparer->check->listener;
    if (!listener)
        return !(ctd_opinions[kind].allowed_by & comparer->flags);
    return kind && (!listener->minds_only_binary || ctd_impact_of(kind, role) == CTD_BINARY);
}

/* A difference goes to the listener, or through the policy into a finding. Returns that, if it was
 * listed. */
struct ctd_finding *ctd_differ(struct ctd_comparer *comparer,
                               const struct ctd_difference *difference);

/* The same, for a field or a whole struct. The format gives the detail. */
void ctd_differ_at(struct ctd_comparer *comparer, const struct ctd_site *site,
                   const struct ctd_slot slots[2], enum ctd_difference_kind kind,
                   const char *format, ...) CTD_PRINTF(5, 6);

/* "offset 8", or "bit 67" for a bit-field or an offset that is no whole byte. */
const char *ctd_offset_text(struct ctd_arena *arena, uint64_t offset, bool in_bits);

/* Each is empty, or a clause that starts with "; " and names a setting that may be to blame. */
const char *ctd_packing_cause(const struct ctd_comparer *comparer, const uint32_t types[2]);
const char *ctd_width_cause(const struct ctd_comparer *comparer, const struct ctd_slot slots[2]);

/* How two types differ in themselves, whatever they hold or point to. */
enum ctd_difference_kind ctd_tell_apart(const struct ctd_comparer *comparer,
                                        const struct ctd_slot slots[2], enum ctd_role role);

/* For when the compiler cannot be asked: false only if both are surely passed in the same place. */
bool ctd_may_travel_apart(const struct ctd_comparer *comparer, const uint32_t types[2]);

/* How two functions are called: all but the types of their parameters and results. Returns whether
 * their parameters pair. */
bool ctd_compare_calls(struct ctd_comparer *comparer, const struct ctd_origin *origin,
                       const struct ctd_slot slots[2], enum ctd_role role);

/* For the parameter or the result that `origin` names. */
void ctd_compare_argument(struct ctd_comparer *comparer, const struct ctd_origin *origin,
                          const struct ctd_type *const functions[2], enum ctd_role role,
                          bool has_new_type);

/* What two structs have as wholes. The first two return whether they differ. */
bool ctd_compare_size(struct ctd_comparer *comparer, const struct ctd_origin *origin,
                      const uint32_t types[2], bool may_grow);
bool ctd_compare_alignment(struct ctd_comparer *comparer, const struct ctd_origin *origin,
                           const uint32_t types[2], bool may_grow);

/* The size or, if that agrees, the alignment. */
void ctd_compare_extent(struct ctd_comparer *comparer, const struct ctd_origin *origin,
                        const uint32_t types[2], bool may_grow);

/* Bases, size as a base, virtual tables, and what may be done with the class. */
void ctd_compare_classes(struct ctd_comparer *comparer, const struct ctd_site *site,
                         const uint32_t types[2]);

/* Two paired fields. Everything but their offsets: width, type and byte order. */
void ctd_compare_layout_fields(struct ctd_comparer *comparer, const struct ctd_site *site,
                               struct ctd_candidate *const candidates[2],
                               enum ctd_placement placement);

void ctd_compare_widths(struct ctd_comparer *comparer, const struct ctd_site *site,
                        struct ctd_candidate *const candidates[2]);

/* Offsets count bits in the order in which a compiler fills a byte, which follows the byte order.
 * Renumbers the producer's bit-fields that have the contract's bits under the other order. */
void ctd_align_bit_orders(const struct ctd_comparer *comparer, const struct ctd_pairing *pairing);

/* The same for one field, if it lies within a byte. */
void ctd_number_bits_as(const struct ctd_table *table, struct ctd_candidate *field, bool is_big);

/* For a field that only one side has. Returns the finding, if one was listed. */
struct ctd_finding *ctd_differ_by_lone_field(struct ctd_comparer *comparer,
                                             const struct ctd_site *site,
                                             enum ctd_difference_kind kind,
                                             const struct ctd_slot *slot, uint64_t offset);

/* The room in a contract. Start one as `{0}`; it is surveyed when first asked. */
struct ctd_room {
    bool is_surveyed;
    struct ctd_ranges reserved;
    struct ctd_ranges occupied;
    uint64_t data_end; /* where the tail padding starts */
    uint64_t size;     /* in bits, like the rest */
    struct ctd_old_arms *old_arms;
    struct ctd_range after_arm; /* the rest of its union, if the last paired field ended an arm */
};

static inline bool ctd_may_grow(const struct ctd_comparer *comparer, enum ctd_placement placement)
{
    return placement == CTD_ARM_TAIL ||
           (placement == CTD_OUTERMOST && (comparer->flags & CTD_MAY_GROW));
}

/* How two paired fields are held, in a struct or union that is held by `placement`. Call it for
 * each pair in turn, since it notes the room that follows. */
enum ctd_placement ctd_place_field(const struct ctd_comparer *comparer,
                                   const struct ctd_pairing *pairing, struct ctd_room *room,
                                   const struct ctd_couple *couple, enum ctd_placement placement);

enum ctd_difference_kind ctd_place_new_field(struct ctd_comparer *comparer,
                                             const struct ctd_pairing *pairing,
                                             struct ctd_room *room,
                                             const struct ctd_candidate *candidate,
                                             enum ctd_placement placement);

/* The same, for one that is known to be in no contract field's bits. */
enum ctd_difference_kind ctd_place_in_padding(const struct ctd_room *room, uint64_t offset,
                                              uint64_t width, enum ctd_placement placement);

/* The option `any_names`: both sides are flattened to leaves, which pair by offset. */
void ctd_compare_leaves(struct ctd_comparer *comparer, const struct ctd_site *site,
                        const uint32_t types[2], enum ctd_placement placement);

/* Only asks that the producer have each leaf of the contract, from bit `offset` on. */
void ctd_find_leaves(struct ctd_comparer *comparer, const struct ctd_site *site,
                     const struct ctd_slot slots[2], uint64_t offset);

/* The option `no_padding`. Reports the implicit padding in a type of the producer, and in all that
 * it embeds. */
void ctd_refuse_padding(struct ctd_comparer *comparer, const struct ctd_site *site, uint32_t type);

#endif
