package dev.icekeel.query.plan;

import com.fasterxml.jackson.databind.JsonNode;
import dev.icekeel.table.scan.Filter;
import dev.icekeel.table.scan.Filter.Operator;
import dev.icekeel.table.value.Value;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;

/** Turns DuckDB's bound conditions into filters. Only a bare column against constants can prune. */
final class Conditions {
  private static final Map<String, Operator> COMPARISONS =
      Map.of(
          "COMPARE_EQUAL", Operator.IN,
          "COMPARE_IN", Operator.IN,
          "COMPARE_NOTEQUAL", Operator.NOT_IN,
          "COMPARE_NOT_IN", Operator.NOT_IN,
          "COMPARE_LESSTHAN", Operator.LESS,
          "COMPARE_LESSTHANOREQUALTO", Operator.AT_MOST,
          "COMPARE_GREATERTHAN", Operator.GREATER,
          "COMPARE_GREATERTHANOREQUALTO", Operator.AT_LEAST,
          "OPERATOR_IS_NULL", Operator.IS_NULL,
          "OPERATOR_IS_NOT_NULL", Operator.NOT_NULL);

  private final IntFunction<Optional<FieldPath>> columns;

  /** Takes the columns that references stand for, by their index. */
  Conditions(IntFunction<Optional<FieldPath>> columns) {
    this.columns = columns;
  }

  /** A filter that DuckDB has moved into a scan, on one column. */
  static Filter pushed(JsonNode filter, Optional<FieldPath> column) {
    List<Filter> children =
        filter.path("child_filters").valueStream().map(child -> pushed(child, column)).toList();
    Optional<Filter> known =
        switch (filter.path("filter_type").asText().replace("LEGACY_", "")) {
          case "CONJUNCTION_AND" -> Optional.of(new Filter.All(children));
          case "CONJUNCTION_OR" -> Optional.of(new Filter.Any(children));
          // It only repeats a condition that also stands above the scan.
          case "OPTIONAL_FILTER" -> Optional.of(Filter.none());
          case "STRUCT_EXTRACT" ->
              Optional.of(
                  pushed(
                      filter.path("child_filter"),
                      column.flatMap(path -> path.child(filter.path("child_idx").asInt()))));
          case "EXPRESSION_FILTER" ->
              Optional.of(new Conditions(_ -> column).of(filter.path("expr"), false));
          case "IS_NULL" -> term(column, Operator.IS_NULL, List.of());
          case "IS_NOT_NULL" -> term(column, Operator.NOT_NULL, List.of());
          case "IN_FILTER" ->
              term(column, Operator.IN, filter.path("values").valueStream().toList());
          case "CONSTANT_COMPARISON" ->
              comparison(filter.path("comparison_type"))
                  .flatMap(operator -> term(column, operator, List.of(filter.path("constant"))));
          default -> Optional.empty();
        };
    return known.orElseGet(
        () ->
            new Filter.Opaque(
                "a test of " + column.map(FieldPath::name).orElse("a metadata column")));
  }

  Filter of(JsonNode expression, boolean negated) {
    String type = expression.path("type").asText();
    List<JsonNode> children = expression.path("children").valueStream().toList();
    if (type.equals("OPERATOR_NOT")) {
      return of(children.getFirst(), !negated);
    } else if (type.startsWith("CONJUNCTION_")) {
      return junction(
          type.equals("CONJUNCTION_AND"),
          children.stream().map(child -> of(child, negated)).toList(),
          negated);
    }
    return simple(expression, children, negated)
        .orElseGet(() -> new Filter.Opaque((negated ? "NOT " : "") + describe(expression)));
  }

  private static Filter junction(boolean all, List<Filter> parts, boolean negated) {
    return all != negated ? new Filter.All(parts) : new Filter.Any(parts);
  }

  private Optional<Filter> simple(JsonNode expression, List<JsonNode> children, boolean negated) {
    Optional<FieldPath> flag =
        column(expression).filter(path -> path.field().type().typeId() == Type.TypeID.BOOLEAN);
    if (flag.isPresent() || children.isEmpty()) {
      return flag.map(
          path ->
              new Filter.Term(
                  path.field().fieldId(),
                  path.name(),
                  Operator.IN,
                  List.of(new Value.Bool(!negated))));
    }
    Optional<FieldPath> column = column(children.getFirst());
    List<JsonNode> constants = children.stream().skip(1).map(Conditions::constant).toList();
    if (expression.path("type").asText().equals("COMPARE_BETWEEN")) {
      JsonNode ends = expression.path("function_data");
      // An end that is not known to be exclusive is taken to be inclusive, which keeps more files.
      Operator lower =
          negated
              ? (ends.path("lower_inclusive").asBoolean() ? Operator.LESS : Operator.AT_MOST)
              : Operator.AT_LEAST;
      Operator upper =
          negated
              ? (ends.path("upper_inclusive").asBoolean() ? Operator.GREATER : Operator.AT_LEAST)
              : Operator.AT_MOST;
      Optional<Filter> low = term(column, lower, constants.subList(0, 1));
      Optional<Filter> high = term(column, upper, constants.subList(1, 2));
      return low.isPresent() && high.isPresent()
          ? Optional.of(junction(true, List.of(low.get(), high.get()), negated))
          : Optional.empty();
    } else if (function(expression).matches("prefix|starts_with|\\^@")) {
      return negated ? Optional.empty() : term(column, Operator.STARTS_WITH, constants);
    }
    return comparison(expression.path("type"))
        .flatMap(operator -> term(column, negated ? opposite(operator) : operator, constants));
  }

  private static Optional<Operator> comparison(JsonNode type) {
    return Optional.ofNullable(COMPARISONS.get(type.asText()));
  }

  /**
   * The operator of the negated test. This is sound because NaN has its place in SQL's order, and a
   * null fails both tests.
   */
  private static Operator opposite(Operator operator) {
    return switch (operator) {
      case IN -> Operator.NOT_IN;
      case NOT_IN -> Operator.IN;
      case LESS -> Operator.AT_LEAST;
      case AT_MOST -> Operator.GREATER;
      case GREATER -> Operator.AT_MOST;
      case AT_LEAST -> Operator.LESS;
      case IS_NULL -> Operator.NOT_NULL;
      case NOT_NULL -> Operator.IS_NULL;
      case STARTS_WITH -> throw new IllegalArgumentException("STARTS WITH has no opposite");
    };
  }

  private static Optional<Filter> term(
      Optional<FieldPath> column, Operator operator, List<JsonNode> constants) {
    if (column.isEmpty() || !column.get().field().type().isPrimitiveType()) {
      return Optional.empty();
    }
    Types.NestedField field = column.get().field();
    List<Value> values =
        constants.stream().flatMap(each -> PlanConstants.of(each, field.type()).stream()).toList();
    return values.size() == constants.size()
        ? Optional.of(new Filter.Term(field.fieldId(), column.get().name(), operator, values))
        : Optional.empty();
  }

  private Optional<FieldPath> column(JsonNode expression) {
    if (expression.path("type").asText().equals("BOUND_REF")) {
      return columns.apply(expression.path("index").asInt());
    }
    JsonNode children = expression.path("children");
    JsonNode key = constant(children.path(1)).path("value");
    return function(expression).equals("struct_extract") && key.isTextual()
        ? column(children.path(0)).flatMap(parent -> parent.child(key.asText()))
        : Optional.empty();
  }

  private static JsonNode constant(JsonNode expression) {
    return expression.path("value");
  }

  private static String function(JsonNode expression) {
    JsonNode path = expression.path("qname").path("path");
    return path.path(path.size() - 1).asText();
  }

  /** Roughly as the user wrote it, to tell them which condition cannot prune. */
  private String describe(JsonNode expression) {
    List<String> parts = expression.path("children").valueStream().map(this::describe).toList();
    String function = function(expression);
    if (function.equals("__cast")) {
      return parts.getFirst() + "::" + expression.path("return_type").path("id").asText();
    } else if (parts.size() == 2 && expression.path("is_operator").asBoolean()) {
      return "(" + String.join(" " + function + " ", parts) + ")";
    }
    return column(expression)
        .map(FieldPath::name)
        .orElse(
            function.isEmpty() && parts.isEmpty()
                ? "…"
                : function + "(" + String.join(", ", parts) + ")");
  }
}
