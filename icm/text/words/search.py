"""Words that searching skips, stems or translates."""

from icm.text.words import Words

# Any issue may use them, whatever it is about.
GENERIC_WORDS = Words(
    en="""actual add always appear back bad behavior behaviour better break bug call case change
        check click code come correct current day error example exist expected fail feature file
        find fine first fix give go good great happen help improve improvement instead issue keep
        last let look make many need never new next nice old open page possible problem project
        remove reproduce result return right run say see seem set show start step support take test
        thing three time try two update use used useful user using value version want way work write
        wrong""",
    pt="""achar acontece adicionar ajustar alterar antigo aparece arquivo atual bom campo caso
        codigo coisa colocar consegue consigo correto corrigir criar dia diz dois duas erro esperado
        exemplo falha forma funciona funcionar incluir melhor melhorar melhoria mostrar mudar nova
        novo nunca pagina passa passo pedir primeiro problema projeto resultado ruim sistema tela
        teste tres trocar usar usuario valor ver vez vezes""",
)
# A title with one of these is about such files, and not only about the code.
ABOUT_TESTS = Words(en="test spec flaky coverage fixture", pt="teste cobertura")
ABOUT_DOCUMENTS = Words(
    en="doc docs documentation readme changelog guide tutorial typo",
    pt="documentacao documentar guia",
)
# What a word may end in beyond its root.
ENDINGS = Words(
    en="e y er ion ation ment",
    pt="""amentos imentos amento imento acoes adas ados idas idos ando endo indo aram eram iram avam
        acao oes ais eis ada ado ida ido ava ao al el ar er ir am em ou eu iu ios ias io ia as es os
        a e o s""",
)
# Everyday software words, each followed by the English that code would use for it, and `;`.
GLOSSARY = Words(
    pt="""aba tab; abrir open; acao action; acesso access; agendamento schedule; agendar schedule;
        agrupar group; ajuda help; alerta alert; altura height; aluno student;
        ambiente environment env; anexo attachment; aninhado nested; ano year; anotacao annotation;
        apagar delete; apelido alias; aplicativo app; aprovar approve; armazenamento storage;
        arquivo file; arrastar drag; arredondar round; arvore tree;
        assinatura subscription signature; assincrono async; atalho shortcut;
        atendimento support ticket; ativo active; atraso delay late; atributo attribute;
        atualizar update refresh; auditoria audit; autenticacao auth authentication; autor author;
        autorizacao authorization; avaliacao review rating; aviso warning notice; baixar download;
        banco database db bank; barra bar; bloco block; bloqueio lock block; botao button;
        busca search; buscar search fetch; cabecalho header; cadastro signup register; caixa box;
        calculo calculate; camada layer; caminho path; campo field; canal channel; cancelar cancel;
        caractere character char; carregar load; carrinho cart; carrossel carousel; cartao card;
        categoria category; celula cell; celular mobile; chamada call; chamado ticket; chave key;
        cidade city; classe class; cliente client customer; cobranca billing charge; codigo code;
        colar paste; colecao collection; coluna column; comando command; comentario comment;
        comissao commission; compactar compress; compartilhar share; compra purchase checkout;
        comprimento length; concorrencia concurrency; conexao connection;
        configuracao config settings; consulta query; conta account; contagem count;
        contato contact; conteudo content; contrato contract; conversa conversation chat;
        convite invite; copiar copy; cor color; corpo body; corrigir fix; criar create;
        criptografia encrypt; cupom coupon; curso course; custo cost; dados data; data date;
        dependencia dependency; depurar debug; desativar disable; desconto discount;
        descricao description; desempenho performance; desenhar draw; desfazer undo;
        deslocamento offset; despesa expense; dispositivo device; dividir split divide;
        documentacao docs; dono owner; duplicado duplicate; duracao duration; editar edit;
        empresa company; endereco address; entrada input; entrar login; entrega delivery;
        enviar send; envio send shipping upload; equipe team; erro error; escolher choose select;
        esconder hide; escopo scope; escrita write; escuro dark; espaco space; espera wait;
        esquecer forgot; esquema schema; estado state; estatistica stats; estilo style;
        estoque stock inventory; estorno refund; etapa step stage; etiqueta label tag; evento event;
        excecao exception; excluir delete; execucao run execution; exibir show display;
        expirar expire; exportar export; falha fail failure; fatura invoice; faturamento billing;
        fechar close; feriado holiday; ferias vacation; ferramenta tool; fila queue; filtro filter;
        fluxo flow; fonte font source; formulario form; fornecedor supplier vendor; foto photo;
        frete shipping; funcionario employee; fundo background; fuso timezone; gatilho trigger;
        gerar generate; grafico chart graph; gravar write save; grupo group; habilitar enable;
        historico history; hora hour; horario time; icone icon; idioma language locale;
        imagem image; implantacao deployment; importar import; imposto tax; imprimir print;
        indice index; iniciar start; inserir insert; inteiro integer; intervalo interval range;
        janela window; juntar merge join; juros interest; largura width; lateral sidebar;
        legenda caption legend; leitura read; lembrete reminder; lento slow; ler read;
        licenca license; limite limit; limpar clean clear; linha row line; lista list; livro book;
        logar login; loja store shop; lote batch; mapa map; mascara mask; matricula enrollment;
        media average mean; membro member; memoria memory; mensagem message; mes month;
        mesclar merge; meta goal; migracao migration; miniatura thumbnail; modelo model template;
        moeda currency; mover move; multa penalty; navegador browser; nivel level; nome name;
        nota note; nulo null; numero number; ocultar hide; opcao option; orcamento budget quote;
        ordenacao sort; ordenar sort; origem source origin; paciente patient; pacote package;
        padrao default; pagamento payment; pagina page; paginacao pagination;
        painel dashboard panel; palavra word; papel role; parar stop; parcela installment;
        pasta folder directory; pedido order; perfil profile; pergunta question;
        permissao permission; peso weight; pesquisa search; pessoa person; pilha stack;
        planilha spreadsheet csv; plano plan; ponto point; pontuacao score; porta port;
        prazo deadline due; preco price; prioridade priority; privado private; produto product;
        projeto project; propriedade property; provedor provider; quantidade quantity;
        rascunho draft; rastreio tracking trace; receita revenue; recibo receipt;
        recuperar recover restore; recurso resource; rede network; redefinir reset;
        redimensionar resize; redirecionar redirect; reembolso refund; refazer redo;
        registro record log; regra rule; reiniciar restart; relatorio report; remover remove;
        renomear rename; repetir repeat retry; requisicao request; reserva booking reservation;
        resposta response; resumo summary; rodape footer; rolagem scroll; rota route; rotulo label;
        saida output; sair logout; sala room; saldo balance; salvar save; secao section;
        segredo secret; seguranca security; selecionar select; semana week; senha password;
        servico service; servidor server; sessao session; seta arrow; sincronizar sync;
        situacao status; som sound; soma sum; substituir replace; sugestao suggestion; tabela table;
        tamanho size; tarefa task job; taxa fee rate; tela screen page view; telefone phone;
        tema theme; tempo time; tentativa retry attempt; teste test; texto text; tipo type;
        titulo title; traducao translation i18n; travar freeze hang; turma class; unidade unit;
        usuario user; valor value amount; variavel variable; vazamento leak; vazio empty;
        veiculo vehicle; vencimento due expiry; venda sale; vendedor seller; verificar check verify;
        versao version; viagem trip; vinculo link; visualizar view preview; voz voice"""
)
