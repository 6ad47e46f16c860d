# Sourced by each launcher once it has set $tools to this folder.
# shellcheck shell=sh disable=SC2154

# find_tool SETTING KEY NAME...: sets $tool to the setting, else to the key's value in
# Kage/local.properties, else to the first of the names that is on the PATH.
find_tool() {
  tool=$1 key=$2
  shift 2
  if [ -z "$tool" ] && [ -f "$tools/../local.properties" ]; then
    # Notepad adds a byte order mark and carriage returns.
    tool=$(sed -n "s/[[:space:]]*$//; s/^[^#[:alnum:]]*$key *= *//p" "$tools/../local.properties" |
      tail -n 1)
  fi
  [ -z "$tool" ] || return 0
  for tool; do
    command -v "$tool" >/dev/null && return
  done
  echo "kage: error: $1 is not on the PATH. Install it, or set $key= in Kage/local.properties." >&2
  exit 1
}

find_gcc() {
  find_tool "$KAGE_GCC" gcc arm-none-eabi-gcc
}

run_java() {
  find_tool "$KAGE_JAVA" java java ${JAVA_HOME:+"$JAVA_HOME/bin/java"}
  # Java 17 takes the encoding of file names from the locale, and under C it can't open accented ones.
  LC_ALL=C.UTF-8 exec "$tool" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData \
    -Dkage.home="$tools" -cp "$tools/kage.jar" "$@"
}
