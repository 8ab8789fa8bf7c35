// TLS on socket streams.
#pragma once

#include "ext/standard/streams/socket_stream.h"

namespace tusk::ext {

enum class Handshake : uint8_t { Failed, Done, Unfinished };

/// STREAM_CRYPTO_METHOD_TLS_SERVER, and the bit that makes a method a client's.
constexpr int64_t kAnyTlsVersion = 120;
constexpr int64_t kTlsClient = 1;

/// Starts or continues the handshake, which is unfinished only on a socket that does not block. It fails after a
/// warning. `resumed` is a connection whose session to take over, or null.
Handshake start_tls(SocketStream& socket, int64_t method, double timeout, SocketStream* resumed = nullptr);

}  // namespace tusk::ext
