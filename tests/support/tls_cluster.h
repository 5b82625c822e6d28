#pragma once

#include "tests/support/certificates.h"
#include "tests/support/client.h"

namespace lockscope::test {

/// Three primaries that speak only TLS and announce IP addresses which their certificate does not name.
class TlsCluster {
public:
    TlsCluster();

    redis::Target target() const { return m_certificates.secured(m_nodes.front()->target()); }

private:
    Certificates m_certificates;
    std::vector<std::unique_ptr<redis::ServerProcess>> m_nodes;
};

} // namespace lockscope::test
