// Eigen (Debian: libeigen3-dev), scalar: floating-point templates, C++ linkage.
#define EIGEN_DONT_VECTORIZE
#define NDEBUG
#include <cstdio>
#include <eigen3/Eigen/Dense>

int main() {
  const int n = 20 + 2 * WORK;
  Eigen::MatrixXd a(n, n);
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) a(i, j) = std::sin(-0.37 * i * j) + (i == j ? 3 : 0);
  Eigen::VectorXd x = a.partialPivLu().solve(Eigen::VectorXd::Ones(n));
  Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> spectrum(a + a.transpose());
  Eigen::JacobiSVD<Eigen::MatrixXd> svd(a);
  std::printf("%.6g %.6g %.6g\n", x.norm(), spectrum.eigenvalues()(0), svd.singularValues()(0));
}
