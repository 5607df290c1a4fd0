package dev.icekeel.table.avro;

/**
 * A test of two values of one field id where they lie in a file's bytes, which it must not change.
 */
public interface PairTest {
  boolean passes(int id, byte[] data, int first, int firstLength, int second, int secondLength);
}
