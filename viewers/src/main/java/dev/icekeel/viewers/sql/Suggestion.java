package dev.icekeel.viewers.sql;

/**
 * Something that can be typed.
 *
 * @param text what is put in the editor
 * @param detail a type, or what kind of thing it is
 */
record Suggestion(Kind kind, String text, String detail) {
  /** In the order in which equally good matches are listed. */
  enum Kind {
    COLUMN,
    TABLE,
    KEYWORD,
    FUNCTION
  }
}
