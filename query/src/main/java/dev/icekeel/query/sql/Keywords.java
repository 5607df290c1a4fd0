package dev.icekeel.query.sql;

import java.util.Set;
import java.util.regex.Pattern;

/** The words of DuckDB's SQL. */
public final class Keywords {
  /** Those that must be quoted to be a name. */
  private static final Set<String> RESERVED =
      words(
          """
      all analyse analyze and anti any array as asc asof asymmetric at authorization binary both by
      case cast check collate collation column columns concurrently constraint create cross default
      deferrable desc describe distinct do else end except false fetch for foreign freeze from full
      generated glob group having ilike in initially inner intersect into is isnull join lambda lateral
      leading left like limit map natural not notnull null offset on only or order outer overlaps pivot
      pivot_longer pivot_wider placing positional primary qualify references returning right select semi
      show similar some struct summarize symmetric table tablesample then to trailing true try_cast union
      unique unpack unpivot using variadic verbose when where window with
      """);

  /** Those that are highlighted and suggested. */
  public static final Set<String> USUAL =
      words(
          """
      all and anti any as asc asof at between by case cast cross date desc describe distinct else end
      except exclude exists explain false filter first from full group having ilike in inner intersect
      interval is join last lateral left like limit natural not null nulls offset on or order outer over
      partition pivot qualify recursive right sample select semi set summarize then timestamp timestamptz
      true try_cast union unpivot using values version when where window with
      """);

  private static final Pattern PLAIN = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");

  private Keywords() {}

  /** A name as a person would type it: in quotes only where it has to be. */
  public static String quotedIfNeeded(String name) {
    return PLAIN.matcher(name).matches() && !isReserved(name) ? name : Sql.identifier(name);
  }

  static boolean isReserved(String word) {
    return RESERVED.contains(Sql.fold(word));
  }

  private static Set<String> words(String text) {
    return Set.of(text.strip().split("\\s+"));
  }
}
