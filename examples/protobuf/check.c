/* The struct that protobuf-c generates, against an imported contract. Nobody may edit either, so
 * options stand in for marks. */
#include "reading.h"
#include "reading.pb-c.h"

/* clang-format off */
CTDC_CONFORMS(Acme__Reading, struct reading, backward, strict_optional,
              ignore(base, *.base, *_IS_INT_SIZE),
              boolean(calibrated),
              present_if(battery=has_battery, *=source_case), optional(place),
              counted_by(values=n_values, labels=n_labels, signature.data=len),
              keyed(labels));
/* clang-format on */
