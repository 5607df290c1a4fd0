package dev.icekeel.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ReleasedApiTest {
  /** Becomes {@code released-api.txt} at the next release. */
  private static final Path CURRENT = Path.of("target", "current-api.txt");

  @Test
  void everyReleasedSignatureStillExists() throws IOException {
    Set<String> current =
        ArchitectureTest.CLASSES.stream()
            .filter(type -> !type.getPackageName().startsWith("dev.icekeel.sample"))
            .map(JavaClass::reflect)
            .filter(ReleasedApiTest::isVisible)
            .flatMap(ReleasedApiTest::signatures)
            .collect(Collectors.toCollection(TreeSet::new));
    Files.createDirectories(Path.of("target"));
    Files.writeString(CURRENT, String.join("\n", current) + "\n");

    try (InputStream list = getClass().getResourceAsStream("released-api.txt")) {
      List<String> released = new String(list.readAllBytes(), UTF_8).lines().toList();
      assertThat(released).isNotEmpty();
      assertThat(released.stream().filter(line -> !current.contains(line)))
          .as("released signatures that are gone")
          .isEmpty();
    }
  }

  private static Stream<String> signatures(Class<?> type) {
    Stream<String> supertypes =
        Stream.concat(Stream.ofNullable(type.getSuperclass()), Arrays.stream(type.getInterfaces()))
            .filter(parent -> isVisible(parent) && !parent.equals(Object.class))
            .map(parent -> "is " + parent.getName());
    Stream<String> fields =
        Arrays.stream(type.getDeclaredFields())
            .filter(field -> isVisible(field.getModifiers()))
            .map(Field::toGenericString);
    Stream<String> constructors =
        Arrays.stream(type.getDeclaredConstructors())
            .filter(constructor -> isVisible(constructor.getModifiers()))
            .map(Constructor::toGenericString);
    Stream<String> methods =
        Arrays.stream(type.getDeclaredMethods())
            .filter(method -> isVisible(method.getModifiers()) && !method.isSynthetic())
            .filter(method -> !method.getName().matches("equals|hashCode|toString"))
            .map(Method::toGenericString);
    return Stream.of(Stream.of("exists"), supertypes, fields, constructors, methods)
        .flatMap(lines -> lines)
        .map(line -> type.getName() + ": " + line.replace(type.getName() + ".", ""))
        .map(line -> line.replaceAll("\\b(public|final|synchronized|volatile) ", ""))
        .map(line -> line.replaceAll("\\b(dev\\.icekeel|java\\.lang|java\\.util)\\.", ""));
  }

  private static boolean isVisible(Class<?> type) {
    Class<?> outer = type.getEnclosingClass();
    return isVisible(type.getModifiers()) && (outer == null || isVisible(outer));
  }

  private static boolean isVisible(int modifiers) {
    return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
  }
}
