/* Preprocessor tools for adapting the kernel without editing it. */
#ifndef KAGE_RENAME_H
#define KAGE_RENAME_H

#define KAGE_TEXT(...) #__VA_ARGS__
#define KAGE_EXPANDED(text) KAGE_TEXT(text)

/* Gives a function or variable another name in the link, and the same in C. */
#define KAGE_PRAGMA(text) _Pragma(#text)
#define KAGE_RENAME(name, symbol) KAGE_PRAGMA(redefine_extname name symbol)

#endif
