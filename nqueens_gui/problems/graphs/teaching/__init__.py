"""What the problems on a graph share in their code and their worksheets."""
