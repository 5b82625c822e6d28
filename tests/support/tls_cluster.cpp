#include "tests/support/tls_cluster.h"

#include "tests/support/program.h"
#include "tests/support/test.h"

namespace lockscope::test {

TlsCluster::TlsCluster() {
    QStringList addresses;
    for (int index = 0; index < 3; ++index) {
        m_nodes.push_back(std::make_unique<redis::ServerProcess>(redis::ServerOptions{
            redis::ServerOptions::Access::OpenTcp, m_certificates.serverConfig() << "cluster-enabled yes"}));
        addresses << m_nodes.back()->address().toString();
    }
    const redis::Tls tls = target().tls;
    const QStringList options{"--tls", "--cacert", tls.caFile, "--cert", tls.certFile, "--key", tls.keyFile};
    const Finished created =
        runProgram("redis-cli", options + QStringList{"--cluster-yes", "--cluster", "create"} + addresses);
    const auto isUp = [&](const auto& node) {
        const QStringList info{"-p", QString::number(node->address().port), "CLUSTER", "INFO"};
        return runProgram("redis-cli", options + info).output.contains("cluster_state:ok");
    };
    if (created.status != 0 || !QTest::qWaitFor([&] { return std::ranges::all_of(m_nodes, isUp); }, 60'000)) {
        throw Error("The cluster did not form: " + created.output + created.errors);
    }
}

} // namespace lockscope::test
