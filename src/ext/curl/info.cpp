// Facts about a transfer, and about libcurl.
#include "ext/curl/info.stub.h"

#include "ext/curl/handle.h"

namespace tusk::ext {
namespace {

struct Named {
    std::string_view name;
    int number;
};

constexpr Named kFacts[] = {{"url", CURLINFO_EFFECTIVE_URL},
                            {"content_type", CURLINFO_CONTENT_TYPE},
                            {"http_code", CURLINFO_RESPONSE_CODE},
                            {"header_size", CURLINFO_HEADER_SIZE},
                            {"request_size", CURLINFO_REQUEST_SIZE},
                            {"filetime", CURLINFO_FILETIME},
                            {"ssl_verify_result", CURLINFO_SSL_VERIFYRESULT},
                            {"redirect_count", CURLINFO_REDIRECT_COUNT},
                            {"total_time", CURLINFO_TOTAL_TIME},
                            {"namelookup_time", CURLINFO_NAMELOOKUP_TIME},
                            {"connect_time", CURLINFO_CONNECT_TIME},
                            {"pretransfer_time", CURLINFO_PRETRANSFER_TIME},
                            {"size_upload", CURLINFO_SIZE_UPLOAD},
                            {"size_download", CURLINFO_SIZE_DOWNLOAD},
                            {"speed_download", CURLINFO_SPEED_DOWNLOAD},
                            {"speed_upload", CURLINFO_SPEED_UPLOAD},
                            {"download_content_length", CURLINFO_CONTENT_LENGTH_DOWNLOAD},
                            {"upload_content_length", CURLINFO_CONTENT_LENGTH_UPLOAD},
                            {"starttransfer_time", CURLINFO_STARTTRANSFER_TIME},
                            {"redirect_time", CURLINFO_REDIRECT_TIME},
                            {"redirect_url", CURLINFO_REDIRECT_URL},
                            {"primary_ip", CURLINFO_PRIMARY_IP},
                            {"certinfo", CURLINFO_CERTINFO},
                            {"primary_port", CURLINFO_PRIMARY_PORT},
                            {"local_ip", CURLINFO_LOCAL_IP},
                            {"local_port", CURLINFO_LOCAL_PORT},
                            {"http_version", CURLINFO_HTTP_VERSION},
                            {"protocol", CURLINFO_PROTOCOL},
                            {"ssl_verifyresult", CURLINFO_PROXY_SSL_VERIFYRESULT},
                            {"scheme", CURLINFO_SCHEME},
                            {"appconnect_time_us", CURLINFO_APPCONNECT_TIME_T},
                            {"connect_time_us", CURLINFO_CONNECT_TIME_T},
                            {"namelookup_time_us", CURLINFO_NAMELOOKUP_TIME_T},
                            {"pretransfer_time_us", CURLINFO_PRETRANSFER_TIME_T},
                            {"redirect_time_us", CURLINFO_REDIRECT_TIME_T},
                            {"starttransfer_time_us", CURLINFO_STARTTRANSFER_TIME_T},
                            {"total_time_us", CURLINFO_TOTAL_TIME_T},
                            {"effective_method", CURLINFO_EFFECTIVE_METHOD},
                            {"capath", CURLINFO_CAPATH},
                            {"cainfo", CURLINFO_CAINFO}};

constexpr Named kFeatures[] = {{"AsynchDNS", CURL_VERSION_ASYNCHDNS},
                               {"CharConv", CURL_VERSION_CONV},
                               {"Debug", CURL_VERSION_DEBUG},
                               {"GSS-Negotiate", CURL_VERSION_GSSNEGOTIATE},
                               {"IDN", CURL_VERSION_IDN},
                               {"IPv6", CURL_VERSION_IPV6},
                               {"krb4", CURL_VERSION_KERBEROS4},
                               {"Largefile", CURL_VERSION_LARGEFILE},
                               {"libz", CURL_VERSION_LIBZ},
                               {"NTLM", CURL_VERSION_NTLM},
                               {"NTLMWB", CURL_VERSION_NTLM_WB},
                               {"SPNEGO", CURL_VERSION_SPNEGO},
                               {"SSL", CURL_VERSION_SSL},
                               {"SSPI", CURL_VERSION_SSPI},
                               {"TLS-SRP", CURL_VERSION_TLSAUTH_SRP},
                               {"HTTP2", CURL_VERSION_HTTP2},
                               {"GSSAPI", CURL_VERSION_GSSAPI},
                               {"KERBEROS5", CURL_VERSION_KERBEROS5},
                               {"UNIX_SOCKETS", CURL_VERSION_UNIX_SOCKETS},
                               {"PSL", CURL_VERSION_PSL},
                               {"HTTPS_PROXY", CURL_VERSION_HTTPS_PROXY},
                               {"MULTI_SSL", CURL_VERSION_MULTI_SSL},
                               {"BROTLI", CURL_VERSION_BROTLI},
                               {"ALTSVC", CURL_VERSION_ALTSVC},
                               {"HTTP3", CURL_VERSION_HTTP3},
                               {"UNICODE", CURL_VERSION_UNICODE},
                               {"ZSTD", CURL_VERSION_ZSTD},
                               {"HSTS", CURL_VERSION_HSTS},
                               {"GSASL", CURL_VERSION_GSASL}};

Value text(const char* characters) { return Value::string(characters ? characters : ""); }

template <class T>
std::optional<T> ask(CURL* easy, int64_t fact) {
    T answer{};
    return curl_easy_getinfo(easy, static_cast<CURLINFO>(fact), &answer) == CURLE_OK ? std::optional(answer)
                                                                                     : std::nullopt;
}

Arr certificates(CURL* easy) {
    Arr all = Array::make();
    const curl_certinfo* chain = ask<curl_certinfo*>(easy, CURLINFO_CERTINFO).value_or(nullptr);
    for (int i = 0; chain && i < chain->num_of_certs; ++i) {
        Arr fields = Array::make();
        for (const curl_slist* line = chain->certinfo[i]; line; line = line->next) {
            if (const char* colon = std::strchr(line->data, ':'))
                fields->set(Key::name(*String::make(std::string_view(line->data, colon))), text(colon + 1));
        }
        all->append(std::move(fields));
    }
    return all;
}

Arr lines(CURL* easy, int64_t fact) {
    const std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)> list(
        ask<curl_slist*>(easy, fact).value_or(nullptr), curl_slist_free_all);
    Arr all = Array::make();
    for (const curl_slist* line = list.get(); line; line = line->next) all->append(text(line->data));
    return all;
}

/// False if there is none.
Value read_fact(CurlHandle& self, int64_t fact) {
    if (fact == CURLINFO_HEADER_OUT) return or_false(self.request_headers);
    if (fact == CURLINFO_CERTINFO) return certificates(self.easy);
    if (fact == CURLINFO_COOKIELIST || fact == CURLINFO_SSL_ENGINES) return lines(self.easy, fact);
    if (fact == CURLINFO_PRIVATE) {
        const auto found = self.settings.values.find(CURLOPT_PRIVATE);
        return found == self.settings.values.end() ? Value(false) : found->second;
    }
    const auto number = [](auto answer) { return answer ? Value(*answer) : Value(false); };
    switch (fact & ~int64_t{CURLINFO_MASK}) {
        case CURLINFO_LONG:
        case CURLINFO_OFF_T: return number(ask<int64_t>(self.easy, fact));
        case CURLINFO_DOUBLE: return number(ask<double>(self.easy, fact));
        case CURLINFO_STRING: {
            const char* answer = ask<char*>(self.easy, fact).value_or(nullptr);
            return answer ? text(answer) : Value(false);
        }
        default: return false;
    }
}

}  // namespace

Value php_curl_getinfo(Object& object, std::optional<int64_t> option) {
    auto& self = object.as<CurlHandle>();
    if (option) return read_fact(self, *option);
    Arr facts = Array::make(std::size(kFacts));
    for (const auto& [name, number] : kFacts) {
        if (number == CURLINFO_EFFECTIVE_METHOD && self.request_headers)
            facts->set_name("request_header", self.request_headers);
        const Value fact = read_fact(self, number);
        facts->set_name(name, !fact.is_false() ? fact : number == CURLINFO_CONTENT_TYPE ? Value() : text(""));
    }
    return facts;
}

Value php_curl_version() {
    const curl_version_info_data& data = *curl_version_info(CURLVERSION_NOW);
    Arr features = Array::make();
    for (const auto& [name, bit] : kFeatures) features->set_name(name, (data.features & bit) != 0);
    Arr protocols = Array::make();
    for (const char* const* name = data.protocols; *name; ++name) protocols->append(text(*name));
    Arr version = Array::make();
    version->set_name("version_number", data.version_num);
    version->set_name("age", static_cast<int>(data.age));
    version->set_name("features", data.features);
    version->set_name("feature_list", features);
    version->set_name("ssl_version_number", data.ssl_version_num);
    version->set_name("version", text(data.version));
    version->set_name("host", text(data.host));
    version->set_name("ssl_version", text(data.ssl_version));
    version->set_name("libz_version", text(data.libz_version));
    version->set_name("protocols", protocols);
    version->set_name("ares", text(data.ares));
    version->set_name("ares_num", data.ares_num);
    version->set_name("libidn", text(data.libidn));
    version->set_name("iconv_ver_num", data.iconv_ver_num);
    version->set_name("libssh_version", text(data.libssh_version));
    version->set_name("brotli_ver_num", data.brotli_ver_num);
    version->set_name("brotli_version", text(data.brotli_version));
    return version;
}

}  // namespace tusk::ext
