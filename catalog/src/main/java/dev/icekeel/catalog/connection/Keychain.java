package dev.icekeel.catalog.connection;

import java.util.Optional;

/** A safe place for secrets. */
public interface Keychain {
  /** For a machine that has none. */
  Keychain NONE =
      new Keychain() {
        @Override
        public Optional<String> get(String account) {
          return Optional.empty();
        }

        @Override
        public boolean put(String account, String secret) {
          return false;
        }

        @Override
        public void remove(String account) {}
      };

  Optional<String> get(String account);

  /** Whether the secret was stored. */
  boolean put(String account, String secret);

  void remove(String account);
}
