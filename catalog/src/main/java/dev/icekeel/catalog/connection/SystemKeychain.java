package dev.icekeel.catalog.connection;

import com.github.javakeyring.Keyring;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The macOS Keychain, Windows Credential Manager, or the Secret Service of a Linux desktop. */
final class SystemKeychain implements Keychain {
  private static final String SERVICE = "Icekeel";

  private interface Use<T> {
    @Nullable T of(Keyring keyring) throws Exception;
  }

  @Override
  public Optional<String> get(String account) {
    return attempt(keyring -> keyring.getPassword(SERVICE, account));
  }

  @Override
  public boolean put(String account, String secret) {
    // Some backends fail in silence, so only reading it back shows that it is there.
    return attempt(
            keyring -> {
              keyring.setPassword(SERVICE, account, secret);
              return keyring.getPassword(SERVICE, account);
            })
        .filter(secret::equals)
        .isPresent();
  }

  @Override
  public void remove(String account) {
    attempt(
        keyring -> {
          keyring.deletePassword(SERVICE, account);
          return account;
        });
  }

  private static synchronized <T> Optional<T> attempt(Use<T> use) {
    try (Keyring keyring = Keyring.create()) {
      return Optional.ofNullable(use.of(keyring));
    } catch (Exception | LinkageError absentLockedOrEmpty) {
      return Optional.empty();
    }
  }
}
