#pragma once

#include <gradus/formula.h>

#include <stdbool.h>

bool gradus_is_sealed(const struct gradus_past* past);
/// Before sealing: these bytes, which may be read, are to be kept.
void gradus_keep(struct gradus_past* past, gradus_address start, gradus_address end);
/// After sealing: the bytes as they were, or null if they were not kept.
const void* gradus_recall(const struct gradus_past* past, gradus_address start, gradus_size size);
