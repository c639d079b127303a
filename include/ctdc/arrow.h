/* libctdc: pin an Arrow schema to a shape, and move rows between structs and Arrow batches.
 *
 * A schema or batch that is passed as const is only read, and stays the caller's. One that a
 * function fills in is the caller's to release, and depends on nothing else.
 *
 * SPDX-License-Identifier: MIT */
#ifndef CTDC_ARROW_H_
#define CTDC_ARROW_H_

#include <ctdc/arrow-abi.h>
#include <ctdc/runtime.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Pins: a struct's shape and a structural rule, ready to meet data ---- */

typedef struct ctdc_pin ctdc_pin;

/* For engines that mark everything nullable: the schema's nullable flags are not compared. A
 * reader still refuses each null that its field cannot hold. */
#define CTDC_PIN_LOOSE_NULLS 1u

/* A NULL rule is "exact". The shape must outlive the pin, and the pin its readers and writers. */
CTDC_API_ CTDC_MUST_USE_ ctdc_status ctdc_pin_new(const ctdc_shape *contract, const char *rule,
                                                  unsigned flags, ctdc_pin **pin,
                                                  ctdc_report **report);
CTDC_API_ void ctdc_pin_free(ctdc_pin *pin);

/* Checks `schema`, a struct of columns, as the producer. */
CTDC_API_ CTDC_MUST_USE_ ctdc_status ctdc_pin_check(const ctdc_pin *pin,
                                                    const struct ArrowSchema *schema,
                                                    ctdc_report **report);

/* Derives the schema of the shape, as marked by the rule's options. A field's default is in its
 * metadata, under the key "ctdc.default"; and so is its enum, as shape text, under "ctdc.enum", and
 * its CTDC_FIELD_ID under "PARQUET:field_id". A column that has that key pairs by it. */
CTDC_API_ CTDC_MUST_USE_ ctdc_status ctdc_pin_schema(const ctdc_pin *pin,
                                                     struct ArrowSchema *schema,
                                                     ctdc_report **report);

/* Says how the rule pairs columns, whatever their types, and gives no verdict. For each child `i`
 * of `schema`, `fields[i]` becomes the child of the derived schema that it feeds, or -1. So a
 * source of text can learn, from the names in a header, which type to parse each column to. */
CTDC_API_ CTDC_MUST_USE_ ctdc_status ctdc_pin_pair(const ctdc_pin *pin,
                                                   const struct ArrowSchema *schema,
                                                   int64_t *fields, ctdc_report **report);

/* The path of the field at `index` among those marked CTDC_UNIQUE, or NULL past the last. */
CTDC_API_ const char *ctdc_pin_unique(const ctdc_pin *pin, size_t index);

/* ---- Batches to rows. Findings count rows from the reader's first batch. ---- */

typedef struct ctdc_reader ctdc_reader;

/* Pins `schema`, which may be released afterwards, and prepares to read batches of it. */
CTDC_API_ CTDC_MUST_USE_ ctdc_status ctdc_reader_new(const ctdc_pin *pin,
                                                     const struct ArrowSchema *schema,
                                                     ctdc_reader **reader, ctdc_report **report);
CTDC_API_ void ctdc_reader_free(ctdc_reader *reader);

/* Fills `batch->length` structs at `rows`, each of `row_size` bytes. What they point to belongs to
 * the reader, until it next reads or is freed. After an error the rows hold nothing of use. */
CTDC_API_ CTDC_MUST_USE_ ctdc_status ctdc_reader_read(ctdc_reader *reader,
                                                      const struct ArrowArray *batch, void *rows,
                                                      size_t row_size, ctdc_report **report);

/* The same, but a bad value does not stop it. Each is a finding, and `good[i]` becomes whether row
 * `i` has none. With CTDC_OK or CTDC_BAD_VALUE, `good` is filled in and so are the good rows. */
CTDC_API_ CTDC_MUST_USE_ ctdc_status ctdc_reader_sift(ctdc_reader *reader,
                                                      const struct ArrowArray *batch, void *rows,
                                                      size_t row_size, bool *good,
                                                      ctdc_report **report);

/* The row at `index` as a JSON object, whatever its values are. Release `*text` with free(). */
CTDC_API_ CTDC_MUST_USE_ ctdc_status ctdc_row_to_json(const struct ArrowSchema *schema,
                                                      const struct ArrowArray *batch, int64_t index,
                                                      char **text, ctdc_report **report);

/* The values that fields marked CTDC_UNIQUE have had. Each reader and each writer has a set of its
 * own. A large set moves to files with no name in `folder`, or in /tmp if that is NULL. */
typedef struct ctdc_keys ctdc_keys;

CTDC_API_ CTDC_MUST_USE_ ctdc_status ctdc_keys_new(const char *folder, ctdc_keys **keys,
                                                   ctdc_report **report);
CTDC_API_ void ctdc_keys_free(ctdc_keys *keys);

/* Makes the reader use `keys`, which must outlive its reading. Readers of one contract may share a
 * set, but then only one may read at a time. With NULL the reader leaves uniqueness unchecked. */
CTDC_API_ void ctdc_reader_use_keys(ctdc_reader *reader, ctdc_keys *keys);

/* ---- Rows to batches, of the derived schema. Findings count rows likewise. ---- */

typedef struct ctdc_writer ctdc_writer;

CTDC_API_ CTDC_MUST_USE_ ctdc_status ctdc_writer_new(const ctdc_pin *pin, ctdc_writer **writer,
                                                     ctdc_report **report);
CTDC_API_ void ctdc_writer_free(ctdc_writer *writer);

/* Copies `count` structs, each of `row_size` bytes, into a new batch. */
CTDC_API_ CTDC_MUST_USE_ ctdc_status ctdc_writer_write(ctdc_writer *writer, const void *rows,
                                                       size_t count, size_t row_size,
                                                       struct ArrowArray *batch,
                                                       ctdc_report **report);

#ifdef __cplusplus
}
#endif

#endif
