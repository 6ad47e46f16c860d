/* Gives a function or variable of the kernel another name in the link, and the same in C. */
#ifndef KAGE_RENAME_H
#define KAGE_RENAME_H

#define KAGE_PRAGMA(text) _Pragma(#text)
#define KAGE_RENAME(name, symbol) KAGE_PRAGMA(redefine_extname name symbol)

#endif
