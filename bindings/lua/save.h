// What the writer and the reader of a save share. Both copy numbers as they lie in memory, which the runtime requires
// to be little-endian.
#pragma once

/// The first byte of a value. docs/formats.md describes them.
enum { NIL, FALSE_VALUE, TRUE_VALUE, SMALL, INTEGER, FLOAT, STRING, REFERENCE };
