package dev.kage.generator.project;

import java.util.Locale;

/** The compiler of C and C++ sources. Assembler and linker are always GCC's. */
public enum Compiler {
  CLANG,
  GCC;

  /** The name in settings and on the command line. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
