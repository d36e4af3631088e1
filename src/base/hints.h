/* Hints to the compiler, which never change a result. */
#ifndef RP_BASE_HINTS_H
#define RP_BASE_HINTS_H

/* RARE is for failure and growth. OUT_OF_LINE keeps a long path from burdening a short one that sometimes takes it. */
#if defined(__GNUC__)
#define RARE __attribute__((cold))
#define OUT_OF_LINE __attribute__((noinline))
#else
#define RARE
#define OUT_OF_LINE
#endif

#endif
