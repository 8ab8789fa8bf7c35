// Opening sockets by addresses such as `tcp://host:port`. A failure is thrown as a SocketError.
#pragma once

#include "ext/standard/streams/socket_address.h"
#include "ext/standard/streams/socket_stream.h"

namespace tusk::ext {

/// How far to go: PHP's STREAM_CLIENT_* and STREAM_SERVER_* constants.
enum SocketFlag : uint8_t { kPersistent = 1, kConnectLater = 2, kConnect = 4, kBind = 4, kListen = 8 };

Arr transport_names();
Ref<SocketStream> open_client_socket(std::string_view address, int64_t flags, double timeout, Context& context);
Ref<SocketStream> open_server_socket(std::string_view address, int64_t flags, Context& context);
Ref<SocketStream> accept_connection(SocketStream& server, double timeout, SocketAddress& peer);

}  // namespace tusk::ext
