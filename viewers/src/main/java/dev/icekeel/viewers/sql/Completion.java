package dev.icekeel.viewers.sql;

import dev.icekeel.query.result.ColumnType;
import dev.icekeel.query.result.ResultColumn;
import dev.icekeel.query.sql.Keywords;
import dev.icekeel.query.sql.Lexer;
import dev.icekeel.query.sql.Span;
import dev.icekeel.query.sql.Sql;
import dev.icekeel.query.sql.Token;
import dev.icekeel.viewers.grid.CellText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What could stand at the caret.
 *
 * @param replaced what has been typed of it
 */
record Completion(Span replaced, List<Suggestion> suggestions) {
  private static final int MOST = 200;
  private static final String[] BEFORE_A_TABLE = {
    "from", "join", "describe", "summarize", "pivot", "unpivot"
  };

  private record Mention(String table, Set<String> names) {}

  static Completion at(String script, int caret, Vocabulary vocabulary) {
    // Only up to the caret, or a quote that is still open would swallow what follows.
    List<Token> before = Lexer.scan(script.substring(0, caret));
    int next = before.size();
    int start = caret;
    if (next > 0
        && before.getLast().end() == caret
        && before.getLast().kind() != Token.Kind.SYMBOL) {
      if (!before.getLast().isName()) {
        return new Completion(new Span(caret, caret), List.of());
      }
      start = before.get(--next).start();
    }
    List<String> qualifiers = new ArrayList<>();
    while (next >= 2 && before.get(next - 1).is(".") && before.get(next - 2).isName()) {
      next -= 2;
      qualifiers.addFirst(Sql.fold(before.get(next).unquoted()));
    }
    if (next > 0 && before.get(next - 1).is(BEFORE_A_TABLE) && !isInsideCall(before, next - 1)) {
      Span typed = new Span(qualifiers.isEmpty() ? start : before.get(next).start(), caret);
      return matching(
          script,
          typed,
          vocabulary.tables().stream()
              .map(table -> new Suggestion(Suggestion.Kind.TABLE, table, "table")));
    }
    if (next > 0 && before.get(next - 1).is("as")) {
      return new Completion(new Span(start, caret), List.of());
    }
    String rest = script.substring(0, start) + "x" + script.substring(caret);
    List<Mention> mentions =
        mentions(Statement.at(rest, start + 1).map(Statement::text).orElse(""));
    Stream<Suggestion> columns =
        columns(mentions, qualifiers, vocabulary).stream().map(Completion::suggestionOf);
    return matching(
        script,
        new Span(start, caret),
        qualifiers.isEmpty()
            ? Stream.concat(columns, words(script.substring(start, caret), vocabulary))
            : columns);
  }

  /** As in {@code extract(year from placed)}. */
  private static boolean isInsideCall(List<Token> tokens, int from) {
    return from >= 3
        && tokens.get(from - 2).is("(")
        && tokens.get(from - 3).is("extract", "trim", "substring");
  }

  private static Stream<Suggestion> words(String typed, Vocabulary vocabulary) {
    boolean upperCase = !typed.equals(Sql.fold(typed));
    Stream<Suggestion> keywords =
        Keywords.USUAL.stream()
            .sorted()
            .map(word -> upperCase ? word.toUpperCase(Locale.ROOT) : word)
            .map(word -> new Suggestion(Suggestion.Kind.KEYWORD, word, "keyword"));
    Stream<Suggestion> functions =
        vocabulary.functions().stream()
            .map(name -> new Suggestion(Suggestion.Kind.FUNCTION, name + "(", "function"));
    return Stream.concat(keywords, functions);
  }

  private static List<ResultColumn> columns(
      List<Mention> mentions, List<String> qualifiers, Vocabulary vocabulary) {
    List<Mention> named =
        mentions.stream()
            .filter(
                mention -> !qualifiers.isEmpty() && mention.names().contains(qualifiers.getFirst()))
            .toList();
    List<ResultColumn> columns =
        (named.isEmpty() ? mentions : named)
            .stream().flatMap(mention -> vocabulary.columns(mention.table()).stream()).toList();
    for (String qualifier : qualifiers.subList(named.isEmpty() ? 0 : 1, qualifiers.size())) {
      columns =
          columns.stream()
              .filter(column -> Sql.fold(column.name()).equals(qualifier))
              .flatMap(Completion::fieldsOf)
              .toList();
    }
    return columns;
  }

  /** The tables that a statement reads, or {@code t} while it names none. */
  private static List<Mention> mentions(String statement) {
    List<Token> tokens =
        Lexer.scan(statement).stream().filter(token -> token.kind() != Token.Kind.COMMENT).toList();
    List<Mention> mentions = new ArrayList<>();
    for (int first = 1; first < tokens.size(); first++) {
      if (tokens.get(first - 1).is(BEFORE_A_TABLE)
          && tokens.get(first).isName()
          && !isInsideCall(tokens, first - 1)) {
        int last = first;
        while (last + 2 < tokens.size()
            && tokens.get(last + 1).is(".")
            && tokens.get(last + 2).isName()) {
          last += 2;
        }
        Set<String> names = new HashSet<>(Set.of(Sql.fold(tokens.get(last).unquoted())));
        int alias = last + 1 < tokens.size() && tokens.get(last + 1).is("as") ? last + 2 : last + 1;
        if (alias < tokens.size() && tokens.get(alias).isName()) {
          names.add(Sql.fold(tokens.get(alias).unquoted()));
        }
        mentions.add(
            new Mention(
                statement.substring(tokens.get(first).start(), tokens.get(last).end()), names));
      }
    }
    return mentions.isEmpty() ? List.of(new Mention("t", Set.of("t"))) : mentions;
  }

  private static Completion matching(String script, Span replaced, Stream<Suggestion> all) {
    String typed = bare(replaced.of(script));
    Comparator<Suggestion> best =
        Comparator.<Suggestion, Boolean>comparing(each -> !bare(each.text()).equals(typed))
            .thenComparing(each -> !bare(each.text()).startsWith(typed))
            .thenComparing(Suggestion::kind);
    Stream<Suggestion> matches = all.filter(each -> matches(each, typed));
    return new Completion(replaced, matches.distinct().sorted(best).limit(MOST).toList());
  }

  private static String bare(String name) {
    return Sql.fold(name.replace("\"", ""));
  }

  private static boolean matches(Suggestion suggestion, String typed) {
    return switch (suggestion.kind()) {
      case COLUMN, TABLE -> bare(suggestion.text()).contains(typed);
      case KEYWORD, FUNCTION -> bare(suggestion.text()).startsWith(typed);
    };
  }

  private static Suggestion suggestionOf(ResultColumn column) {
    String name = Keywords.quotedIfNeeded(column.name());
    return new Suggestion(Suggestion.Kind.COLUMN, name, CellText.of(column.type()));
  }

  private static Stream<ResultColumn> fieldsOf(ResultColumn column) {
    return column.type() instanceof ColumnType.Struct struct
        ? struct.fields().stream()
        : Stream.empty();
  }
}
