package dev.icekeel.bench.baseline;

/** A JVM that prints one line. */
public final class OneLine {
  private OneLine() {}

  public static void main(String[] arguments) {
    System.out.println("one line");
  }
}
