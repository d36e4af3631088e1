/* Hints to the compiler, which never change a result. */
#ifndef RP_BASE_HINTS_H
#define RP_BASE_HINTS_H

/* RARE is for failure and growth. OUT_OF_LINE keeps a long path from burdening a short one that sometimes takes it. */
#define RARE [[gnu::cold]]
#define OUT_OF_LINE [[gnu::noinline]]

/* For a hot path of many small functions: takes in all of them that are not OUT_OF_LINE. */
#define FLATTENED [[gnu::flatten]]

#endif
