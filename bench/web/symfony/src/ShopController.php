<?php

namespace App;

use Symfony\Bundle\FrameworkBundle\Controller\AbstractController;
use Symfony\Component\HttpFoundation\Request;
use Symfony\Component\HttpFoundation\Response;

final class ShopController extends AbstractController
{
    public function index(Request $request): Response
    {
        $page = $request->query->getInt('page', 1);
        $products = array_map($this->find(...), range(20 * $page - 19, 20 * $page));
        return $this->render('index.html.twig', ['page' => $page, 'products' => $products]);
    }

    public function show(int $id): Response
    {
        return $this->json($this->find($id));
    }

    private function find(int $id): Product
    {
        return new Product($id, "nuts & bolts, size $id", $id * 112.5, ['steel', 'box of ' . 10 * $id]);
    }
}
